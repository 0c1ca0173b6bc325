import { labelOf } from "../context/selector.js";
import { boundsOf, centreOf, isShown, overlap, viewportOf } from "../dom/geometry.js";
import { textOf } from "../dom/text.js";
import { childrenOf, focusedIn, isOurs, lineage } from "../dom/tree.js";

/** @typedef {import("../protocol.js").Point} Point */

const MOST_ELEMENTS = 32;
const CONTROLS = "a[href],button,input,select,textarea,summary,[tabindex]:not([tabindex^='-']),[contenteditable]";

/** Picks one element, or several with Shift. */
export class ElementTool {
  css = "cursor: crosshair; -webkit-touch-callout: none; -webkit-tap-highlight-color: transparent;";

  #session;
  /** @type {Element | undefined} */
  #candidate;
  /** @type {Element[]} */
  #chosen = [];
  /** @type {Element[]} The way back down, after walking up. */
  #trail = [];
  /** @type {Point | undefined} Where the pointer was when the keyboard took over. */
  #rest;
  /** Whether the last choice was a click with Shift. The keyboard lets go of Shift to walk on. */
  #gathering = false;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  begin() {
    const hovered = this.#session.roots.flatMap((root) => [...root.querySelectorAll("[data-proofpin-hover]")]);
    const focused = focusedIn(document);
    const pointed = hovered.findLast((element) => !isOurs(element) && !element.matches("html,body"));
    this.#candidate = pointed ?? (focused && isInView(focused) ? focused : undefined);
  }

  /** @param {Point} point */
  move(point) {
    // A hand on the mouse trembles. That must not undo a walk with the arrow keys.
    if (this.#trail.length && this.#rest && Math.hypot(point.x - this.#rest.x, point.y - this.#rest.y) < 5) return;
    this.#rest = point;
    this.#trail = [];
    this.#candidate = this.#session.elementAt(point);
  }

  /** @param {Point} point */
  down(point) {
    this.move(point);
  }

  /**
   * @param {Point} point
   * @param {PointerEvent} event
   */
  up(point, event) {
    this.move(point);
    this.#choose(event);
    this.#gathering = event.shiftKey;
  }

  /** After one element the person may only be scrolling to the next, which Shift would turn sideways. */
  unshifted() {
    const elements = this.#gathering ? this.#chosen.filter((element) => element.isConnected) : [];
    this.#gathering = false;
    if (elements.length > 1) this.#session.pick({ kind: "element", elements });
  }

  cancel() {
    this.#candidate = undefined;
  }

  /** @param {Element} element */
  focus(element) {
    if (element.nodeType === Node.ELEMENT_NODE && !isOurs(element)) this.#candidate = element;
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { key } = event;
    this.#gathering = false;
    const from = this.#candidate?.isConnected ? this.#candidate : undefined;
    if (key === "Enter" || key === " ") {
      this.#candidate = from ?? (this.#chosen.length ? undefined : this.#middle());
      return this.#choose(event);
    }
    if (key !== "Tab" && !key.startsWith("Arrow")) return;
    const next =
      key === "Tab" ? this.#control(from, event.shiftKey ? -1 : 1) : from ? this.#walk(from, key) : this.#middle();
    if (!next) return;
    this.#candidate = next;
    if (!isInView(next)) next.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  }

  #middle = () => this.#session.elementAt(centreOf(viewportOf(document)));

  /**
   * @param {Element} from
   * @param {string} key
   */
  #walk(from, key) {
    const parent = lineage(from, document).find((element) => element !== from && element.localName !== "html");
    if (key === "ArrowUp") {
      if (parent) this.#trail.push(from);
      return parent;
    }
    if (key === "ArrowDown") return this.#trail.pop() ?? childrenOf(from).find(isWorthAStop);
    this.#trail = [];
    const siblings = parent ? childrenOf(parent) : [];
    if (key === "ArrowLeft") siblings.reverse();
    return siblings.slice(siblings.indexOf(from) + 1).find(isWorthAStop);
  }

  /**
   * Steps through the controls as Tab would, disabled ones too, but leaves the focus where it is.
   * @param {Element | undefined} from
   * @param {number} direction
   */
  #control(from, direction) {
    this.#trail = [];
    /** @type {Element[]} */
    const stops = [];
    /** @param {Element} element */
    const visit = (element) => {
      if (element === from || element.matches(CONTROLS)) stops.push(element);
      childrenOf(element).forEach(visit);
    };
    visit(document.querySelector("dialog:modal") ?? document.documentElement);
    if (direction < 0) stops.reverse();
    const at = from ? stops.indexOf(from) : -1;
    const ahead = [...stops.slice(at + 1), ...stops.slice(0, at + 1)];
    return (!from && ahead.find((stop) => isShown(stop) && isInView(stop))) || ahead.find(isShown);
  }

  /** @param {KeyboardEvent | PointerEvent} event */
  #choose({ shiftKey, timeStamp, view }) {
    const candidate = this.#candidate;
    const others = this.#chosen.filter((element) => element !== candidate && element.isConnected);
    const dropped = shiftKey && candidate && this.#chosen.includes(candidate);
    const chosen = (dropped || !candidate ? others : [...others, candidate]).slice(0, MOST_ELEMENTS);
    this.#chosen = chosen;
    if (!chosen.length || shiftKey) return;
    this.#session.pick({ kind: "element", elements: chosen }, view === window ? timeStamp : undefined);
  }

  show() {
    const { picked } = this.#session;
    /** @type {import("../overlay/outline.js").Box[]} */
    const boxes = this.#chosen
      .filter((element) => element.isConnected)
      .map((element) => ({ rect: boundsOf(element, document), look: picked ? "picked" : "chosen" }));
    if (picked || !this.#candidate?.isConnected) return { boxes };
    const rect = boundsOf(this.#candidate, document);
    const name = labelOf(this.#candidate);
    const detail = `${Math.round(rect.width)} × ${Math.round(rect.height)}`;
    boxes.push({ rect, look: "candidate" });
    const words = this.#candidate.childElementCount < 4 ? this.#candidate.ariaLabel || textOf(this.#candidate, 60) : "";
    return { boxes, caption: { rect, name, detail }, spoken: `${name} ${words}`.trim() };
  }
}

/** @param {Element} element */
const isInView = (element) => !!overlap(boundsOf(element, document), viewportOf(document))?.height;

/**
 * A wrapper can have no size while what is positioned inside it shows.
 * @param {Element} element
 * @returns {boolean}
 */
const isWorthAStop = (element) =>
  isShown(element) || (element.checkVisibility() && childrenOf(element).some(isWorthAStop));
