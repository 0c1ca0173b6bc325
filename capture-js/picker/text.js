import { labelOf } from "../context/selector.js";
import { intoFrames, linesOf, overlap, union, viewportOf } from "../dom/geometry.js";
import { squeeze, textNodes } from "../dom/text.js";
import { elementOf, rootOf, viewOf } from "../dom/tree.js";
import { blockOf, caretAt, resized, segmentAt, selectedIn, stepped } from "./carets.js";

/**
 * @typedef {import("../protocol.js").Point} Point
 * @typedef {import("./carets.js").Caret} Caret
 */

const NEXT_CLICK_MS = 280;
const MOST_LINES = 400;

/** Picks a run of text. It keeps a range of its own, so that links, buttons and touch all select alike. */
export class TextTool {
  css = `cursor: text; user-select: text; -webkit-user-select: text; touch-action: pan-y; -webkit-touch-callout: none;`;

  #session;
  /** @type {Range | undefined} */
  #range;
  /** @type {{point: Point, caret?: Caret, dragged?: boolean} | undefined} */
  #press;
  #clicks = 0;
  #timer = 0;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  begin() {
    this.#range = selectedIn(this.#session.roots);
    if (this.#range) this.#pick();
  }

  end() {
    clearTimeout(this.#timer);
  }

  /** @param {Point} point */
  #caretAt(point) {
    const element = this.#session.elementAt(point);
    return element && caretAt(element, intoFrames(point, element.ownerDocument, document));
  }

  /** @param {Point} point */
  down(point) {
    clearTimeout(this.#timer);
    this.#press = { point, caret: this.#caretAt(point) };
  }

  /** @param {Point} point */
  move(point) {
    const press = this.#press;
    if (press) press.dragged ||= Math.hypot(point.x - press.point.x, point.y - press.point.y) > 3;
    if (!press?.dragged) {
      if (!this.#clicks) this.#range = this.#under(point, "sentence");
      return;
    }
    const caret = this.#caretAt(point);
    press.caret ??= caret;
    if (!caret || !press.caret || rootOf(caret.node) !== rootOf(press.caret.node)) return;
    const range = /** @type {Document} */ (caret.node.ownerDocument).createRange();
    range.setStart(press.caret.node, press.caret.offset);
    range.collapse(true);
    range[range.comparePoint(caret.node, caret.offset) < 0 ? "setStart" : "setEnd"](caret.node, caret.offset);
    this.#range = range;
  }

  /**
   * @param {Point} point
   * @param {PointerEvent} event
   */
  up(point, event) {
    this.move(point);
    const dragged = this.#press?.dragged;
    this.#press = undefined;
    if (dragged) return this.#pick(event.view === window ? event.timeStamp : undefined);
    this.#range = this.#under(point, /** @type {const} */ (["sentence", "word", "block"])[Math.min(this.#clicks++, 2)]);
    this.#timer = setTimeout(() => this.#pick(), NEXT_CLICK_MS);
  }

  cancel() {
    this.#press = this.#range = undefined;
    this.#clicks = 0;
  }

  /**
   * @param {Point} point
   * @param {"word" | "sentence" | "block"} unit
   */
  #under(point, unit) {
    const caret = this.#caretAt(point);
    const range = caret && segmentAt(caret, unit);
    const near = { x: point.x - 8, y: point.y - 8, width: 16, height: 16 };
    return range && linesOf(range, document).some((line) => overlap(line, near)) ? range : undefined;
  }

  /** @param {KeyboardEvent} event */
  key({ key, shiftKey, altKey }) {
    if (key !== "Enter" && key !== "Tab" && !key.startsWith("Arrow")) return;
    const from = this.#range;
    if (key === "Enter") {
      this.#range ??= this.#firstInView();
      return this.#pick();
    }
    const back = key === "ArrowLeft" || key === "ArrowUp" || (key === "Tab" && shiftKey);
    const sideways = key === "ArrowLeft" || key === "ArrowRight";
    const unit = !sideways ? "block" : altKey ? "grapheme" : "word";
    if (!from) this.#range = this.#firstInView();
    else if (shiftKey && key !== "Tab") this.#range = resized(from, unit, back);
    else this.#range = (sideways ? stepped(from, unit, back) : this.#nextBlock(from, back)) ?? from;
    const last = this.#range && linesOf(this.#range, document, MOST_LINES).at(-1);
    if (this.#range && last && !overlap(last, viewportOf(document))?.height) {
      elementOf(this.#range.endContainer).scrollIntoView({ block: "center", behavior: "instant" });
    }
  }

  #texts() {
    const modal = document.querySelector("dialog:modal");
    const roots = modal ? [modal] : this.#session.roots;
    return roots.flatMap((root) => [...textNodes(root)]).filter((node) => node.data.trim());
  }

  #firstInView() {
    const viewport = viewportOf(document);
    for (const node of this.#texts()) {
      const range = shownBlock(node);
      if (range && linesOf(range, document).some((line) => overlap(line, viewport)?.height)) return range;
    }
  }

  /**
   * @param {Range} from
   * @param {boolean} back
   */
  #nextBlock(from, back) {
    const texts = back ? this.#texts().reverse() : this.#texts();
    const edge = back ? from.startContainer : from.endContainer;
    for (const node of texts.slice(texts.indexOf(/** @type {Text} */ (edge)) + 1)) {
      const range = blockOf(node) !== blockOf(edge) && shownBlock(node);
      if (range) return range;
    }
  }

  /** @param {number} [since] */
  #pick(since) {
    this.#clicks = 0;
    const range = this.#range;
    const quote = range && quoteOf(range);
    if (!range || !quote?.trim()) return;
    const elements = [elementOf(range.commonAncestorContainer)];
    this.#session.pick({ kind: "text", elements, text: { range, quote } }, since);
  }

  /** @returns {ReturnType<import("./session.js").Tool["show"]>} */
  show() {
    const lines = this.#range ? linesOf(this.#range, document, MOST_LINES) : [];
    if (!this.#range || !lines.length) return { boxes: [] };
    return {
      boxes: lines.map((rect) => ({ rect, look: "passage" })),
      caption: { rect: union(lines), name: labelOf(elementOf(this.#range.commonAncestorContainer)) },
      spoken: this.#press ? undefined : squeeze(this.#range.toString()).slice(-200),
    };
  }
}

/** @param {Text} node */
function shownBlock(node) {
  if (!elementOf(node).checkVisibility({ visibilityProperty: true, opacityProperty: true })) return;
  return segmentAt({ node, offset: node.data.search(/\S/) }, "block");
}

/**
 * Returns the text as copying would give it: hidden parts left out, and line breaks between blocks.
 * @param {Range} range
 */
function quoteOf({ startContainer, startOffset, endContainer, endOffset }) {
  const selection = /** @type {Selection} */ (viewOf(startContainer).getSelection());
  selection.setBaseAndExtent(startContainer, startOffset, endContainer, endOffset);
  const quote = selection.toString();
  // Left selected, the text would be picked again the next time the mode starts.
  selection.removeAllRanges();
  return quote;
}
