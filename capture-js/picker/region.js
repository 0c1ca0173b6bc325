import { between, boundsOf, centreOf, clamp, grow, holds, overlap, rounded, viewportOf } from "../dom/geometry.js";
import { lineage } from "../dom/tree.js";

/**
 * @typedef {import("../protocol.js").Point} Point
 * @typedef {import("../protocol.js").Rect} Rect
 */

const SMALLEST = 8;
const STEP = 16;
/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Picks a rectangle of the viewport. */
export class RegionTool {
  css = "cursor: crosshair; touch-action: none; -webkit-touch-callout: none;";

  #session;
  /** @type {Point | undefined} */
  #corner;
  /** @type {Rect | undefined} */
  #region;
  /** @type {{element: Element, from: Point} | undefined} What a picked region moves with. */
  #holder;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {Point} point */
  down(point) {
    this.#corner = point;
    this.#region = undefined;
  }

  /** @param {Point} point */
  move(point) {
    if (this.#corner) this.#region = overlap(rounded(between(this.#corner, point)), viewportOf(document));
  }

  /**
   * @param {Point} point
   * @param {PointerEvent} event
   */
  up(point, event) {
    this.move(point);
    this.#corner = undefined;
    const region = this.#region;
    if (!region || Math.min(region.width, region.height) < SMALLEST) return this.cancel();
    this.#pick(region, event.view === window ? event.timeStamp : undefined);
  }

  cancel() {
    this.#corner = this.#region = undefined;
  }

  /** @param {KeyboardEvent} event */
  key({ key, shiftKey, altKey }) {
    const arrow = ARROWS[key];
    if (!arrow && key !== "Enter" && key !== " ") return;
    const viewport = viewportOf(document);
    const region = { ...(this.#region ?? startingRegion(viewport)) };
    this.#region = region;
    if (!arrow) return this.#pick(region);
    const [dx, dy] = arrow.map((direction) => direction * (altKey ? 1 : STEP));
    if (shiftKey) {
      region.width = clamp(region.width + dx, SMALLEST, viewport.width - region.x);
      region.height = clamp(region.height + dy, SMALLEST, viewport.height - region.y);
    } else {
      region.x = clamp(region.x + dx, 0, viewport.width - region.width);
      region.y = clamp(region.y + dy, 0, viewport.height - region.height);
    }
  }

  /**
   * @param {Rect} region
   * @param {number} [since]
   */
  #pick(region, since) {
    const middle = this.#session.elementAt(centreOf(region));
    const around = middle ? lineage(middle, document) : [];
    const element =
      around.find((each) => each === document.body || holds(grow(boundsOf(each, document), 1), region)) ??
      document.body ??
      document.documentElement;
    this.#holder = { element, from: boundsOf(element, document) };
    this.#session.pick({ kind: "region", elements: [element], region }, since);
  }

  /** @returns {ReturnType<import("./session.js").Tool["show"]>} */
  show() {
    if (!this.#region) return { boxes: [] };
    const rect = { ...this.#region };
    if (this.#holder?.element.isConnected) {
      const now = boundsOf(this.#holder.element, document);
      rect.x += now.x - this.#holder.from.x;
      rect.y += now.y - this.#holder.from.y;
    }
    const name = `${rect.width} × ${rect.height}`;
    const spoken = this.#corner ? undefined : `${name}, ${rect.x}, ${rect.y}`;
    return { boxes: [{ rect, look: "region" }], caption: { rect, name }, spoken };
  }
}

/** @param {Rect} viewport */
function startingRegion(viewport) {
  const width = Math.min(320, viewport.width);
  const height = Math.min(192, viewport.height);
  return rounded({ x: (viewport.width - width) / 2, y: (viewport.height - height) / 2, width, height });
}
