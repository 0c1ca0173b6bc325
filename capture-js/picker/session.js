// One stretch of picking, from the start of a mode until its draft closes. The app hears no input meanwhile.
import { samePage } from "../anchors/route.js";
import { guardsOf, swallow } from "../bridge/gate.js";
import { outOfFrames } from "../dom/geometry.js";
import { elementAt, SEALED } from "../dom/hit.js";
import { allRoots, styleOf, viewOf } from "../dom/tree.js";
import { layer, raise } from "../overlay/layer.js";
import { Outline } from "../overlay/outline.js";
import { capture } from "./capture.js";
import { ElementTool } from "./element.js";
import { Groundwork } from "./groundwork.js";
import { disarmFocus, holdStill } from "./hold.js";
import { RegionTool } from "./region.js";
import { adopt } from "./restyle.js";
import { TextTool } from "./text.js";

/**
 * @typedef {import("../protocol.js").Point} Point
 * @typedef {import("../protocol.js").Mode} Mode
 *
 * @typedef {object} Tool What a mode does with input. Points are in the top document's viewport.
 * @property {string} css Declarations that every element gets while the tool is in use.
 * @property {() => void} [begin]
 * @property {(point: Point, event: PointerEvent) => void} down
 * @property {(point: Point) => void} move
 * @property {(point: Point, event: PointerEvent) => void} up
 * @property {() => void} cancel The browser took the gesture, to scroll.
 * @property {(event: KeyboardEvent) => void} key
 * @property {() => void} [unshifted] Shift is not held.
 * @property {(element: Element) => void} [focus]
 * @property {() => {boxes: import("../overlay/outline.js").Box[], caption?: import("../overlay/outline.js").Caption, spoken?: string}} show
 * @property {() => void} [end]
 */

const VEIL = "data-proofpin-veil";
/** The first outline is drawn by then. */
const SURVEY_AFTER_MS = 50;
const TOOLS = { element: ElementTool, text: TextTool, region: RegionTool };

export class Session {
  /** @type {Mode | undefined} */
  mode;
  picked = false;
  roots = allRoots(document);

  #link;
  #leave;
  #route;
  /** @type {Tool | undefined} */
  #tool;
  #outline = new Outline();
  #groundwork = new Groundwork(this.roots);
  #letGo = holdStill(this.roots);
  #sealed = this.roots.flatMap((root) => [...root.querySelectorAll(`[${SEALED}]`)]);
  // Events between two elements of one shadow root never reach the window.
  #gates = this.roots.map((root) => guardsOf(root.nodeType === Node.DOCUMENT_NODE ? viewOf(root) : root));
  /** @type {(() => void) | undefined} */
  #unstyle;
  /** @type {(() => void) | undefined} */
  #rearmFocus;
  /** @type {Point | undefined} Where the pointer is, while it and not the keyboard leads. */
  #pointer;
  /** @type {Element[]} */
  #veils = [];
  #moved = false;
  #pressed = false;
  #frame = 0;
  #drawn = "";
  #spoken = "";

  /**
   * @param {import("../bridge/connect.js").Link} link
   * @param {() => void} leave
   */
  constructor(link, leave) {
    this.#link = link;
    this.#leave = leave;
    this.#route = link.route();
    for (const gate of this.#gates) gate.add(this.handle);
    for (const root of this.roots) root.addEventListener("scroll", this.#scrolled, true);
    layer.classList.add("picking");
    raise();
  }

  /** @param {string} route */
  isOn = (route) => samePage(route, this.#route);

  /** @param {Point} point */
  elementAt = (point) => elementAt(document, point, this.#sealed, this.#lift);

  /**
   * Everything takes the pointer while picking, but a veil must not keep it from the text and scrollers below.
   * @param {Element} veil
   */
  #lift = (veil) => {
    if (!/fixed|absolute/.test(styleOf(veil).position)) return;
    veil.setAttribute(VEIL, "");
    this.#veils.push(veil);
  };

  /** @param {Mode} mode */
  use(mode) {
    this.#dropTool();
    this.mode = mode;
    /** @type {Tool} */
    const tool = new TOOLS[mode](this);
    this.#tool = tool;
    // Important declarations in a layer beat all those outside one.
    const css = `@layer { * { pointer-events: auto !important; ${tool.css.replaceAll(";", " !important;")} }
      [${SEALED}], [${VEIL}] { pointer-events: none !important } }`;
    this.#unstyle = adopt(this.roots, css);
    tool.begin?.();
    this.#draw();
    setTimeout(() => this.#tool && !this.picked && this.#groundwork.survey(), SURVEY_AFTER_MS);
  }

  /**
   * @param {import("./capture.js").Target} target
   * @param {number} [since] When the pointer or key was released.
   */
  pick(target, since = performance.now()) {
    this.picked = true;
    this.#rearmFocus ??= disarmFocus(this.roots);
    capture(this.#link, target, since, this.#groundwork.survey());
  }

  end() {
    this.#dropTool();
    this.#groundwork.end();
    this.#letGo();
    for (const veil of this.#veils) veil.removeAttribute(VEIL);
    this.#outline.draw([]);
    layer.classList.remove("picking");
    for (const gate of this.#gates) gate.delete(this.handle);
    for (const root of this.roots) root.removeEventListener("scroll", this.#scrolled, true);
  }

  #dropTool() {
    cancelAnimationFrame(this.#frame);
    this.#tool?.end?.();
    this.#unstyle?.();
    this.#rearmFocus?.();
    this.#tool = this.#rearmFocus = undefined;
    this.picked = this.#pressed = false;
  }

  /** @param {any} event */
  handle = (event) => {
    swallow(event);
    // The key's release is not heard while the chrome has the focus, but the pointer tells of it too.
    if (/^(keyup|pointermove)$/.test(event.type) && !event.shiftKey && !this.picked) this.#tool?.unshifted?.();
    if (event.type === "keydown") this.#key(event);
    else if (event.type === "focusin" && !this.picked) this.#tool?.focus?.(event.composedPath()[0] ?? event.target);
    else if (event.type.startsWith("pointer") && event.isPrimary) this.#point(event);
  };

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.isComposing) return;
    if (event.key === "Escape") return this.#leave();
    if (this.picked || (event.key === "Enter" && event.repeat) || /^(Shift|Alt|Control|Meta)$/.test(event.key)) return;
    this.#follow();
    this.#pointer = undefined;
    this.#tool?.key(event);
  }

  /** @param {PointerEvent} event */
  #point(event) {
    const { type, clientX: x, clientY: y } = event;
    const source = event.view?.document ?? document;
    if (type === "pointerdown") keepPopoversOpen(this.roots, source, event.pointerId);
    if (this.picked) return;
    const point = outOfFrames({ x, y, width: 0, height: 0 }, source, document);
    if (type === "pointermove") {
      this.#pointer = point;
      this.#moved = true;
    } else if (type === "pointerdown" && event.button === 0) {
      this.#pressed = true;
      this.#moved = false;
      this.#tool?.down(point, event);
      this.#groundwork.survey();
    } else if (type === "pointerup" && this.#pressed) {
      this.#pressed = this.#moved = false;
      this.#tool?.up(point, event);
    } else if (type === "pointercancel") {
      this.#pressed = this.#moved = false;
      this.#pointer = undefined;
      this.#tool?.cancel();
    }
  }

  #scrolled = () => {
    this.#moved = true;
  };

  /** Hit testing waits for the frame, however often the pointer reports. */
  #follow() {
    if (this.#moved && this.#pointer && !this.picked) this.#tool?.move(this.#pointer);
    this.#moved = false;
  }

  // This runs every frame, because the page can move what is outlined without any event.
  #draw = () => {
    if (!this.#tool) return;
    this.#frame = requestAnimationFrame(this.#draw);
    this.#follow();
    const { boxes, caption, spoken = "" } = this.#tool.show();
    const drawing = JSON.stringify([boxes, caption, this.picked]);
    if (drawing !== this.#drawn) this.#outline.draw(boxes, this.picked ? undefined : caption);
    this.#drawn = drawing;
    if (spoken && spoken !== this.#spoken && !this.picked) this.#link.send("candidate", { label: spoken });
    this.#spoken = spoken;
  };
}

/**
 * The browser closes a popover when a press starts and ends outside it, and no listener can prevent that. Capturing
 * the pointer makes the press end inside.
 * @param {import("../dom/tree.js").Root[]} roots
 * @param {Document} doc
 * @param {number} pointer
 */
function keepPopoversOpen(roots, doc, pointer) {
  const open = roots
    .filter((root) => (root.ownerDocument ?? root) === doc)
    .flatMap((root) => [...root.querySelectorAll("[popover]:popover-open:not([popover=manual])")]);
  try {
    open.at(-1)?.setPointerCapture(pointer);
  } catch {
    // The press was over before the picker had loaded.
  }
}
