import { styleOf, viewOf } from "./tree.js";

/**
 * @typedef {import("../protocol.js").Rect} Rect
 * @typedef {import("../protocol.js").Point} Point
 */

/**
 * Returns where a frame's viewport starts in its parent's, and how much it is scaled.
 * @param {Element} frame
 */
function placementOf(frame) {
  const box = frame.getBoundingClientRect();
  const { offsetWidth, offsetHeight } = /** @type {HTMLElement} */ (frame);
  const { paddingLeft, paddingTop } = styleOf(frame);
  const scaleX = box.width / offsetWidth || 1;
  const scaleY = box.height / offsetHeight || 1;
  const x = box.x + (frame.clientLeft + Number.parseFloat(paddingLeft)) * scaleX;
  const y = box.y + (frame.clientTop + Number.parseFloat(paddingTop)) * scaleY;
  return { x, y, scaleX, scaleY };
}

/**
 * Moves a rectangle from the viewport of `from` to that of `top`.
 * @param {Rect} rect
 * @param {Document} from
 * @param {Document} top
 * @returns {Rect}
 */
export function outOfFrames({ x, y, width, height }, from, top) {
  const frame = from !== top && from.defaultView?.frameElement;
  if (!frame) return { x, y, width, height };
  const { scaleX, scaleY, ...at } = placementOf(frame);
  const outer = { x: at.x + x * scaleX, y: at.y + y * scaleY, width: width * scaleX, height: height * scaleY };
  return outOfFrames(outer, frame.ownerDocument, top);
}

/**
 * Moves a point from the viewport of `top` to that of a document framed in it.
 * @param {Point} point
 * @param {Document} inner
 * @param {Document} top
 */
export function intoFrames({ x, y }, inner, top) {
  const unit = outOfFrames({ x: 0, y: 0, width: 1, height: 1 }, inner, top);
  return { x: (x - unit.x) / unit.width, y: (y - unit.y) / unit.height };
}

/**
 * @param {Element} element
 * @param {Document} top
 */
export function boundsOf(element, top) {
  let box = element.getBoundingClientRect();
  if (!box.width && !box.height && styleOf(element).display === "contents") {
    const contents = element.ownerDocument.createRange();
    contents.selectNodeContents(element);
    box = contents.getBoundingClientRect();
  }
  return outOfFrames(box, element.ownerDocument, top);
}

/**
 * Returns the boxes of the text in a range, one for each run on a line.
 * @param {Range} range
 * @param {Document} top
 */
export function linesOf(range, top, limit = 100) {
  const doc = /** @type {Document} */ (range.startContainer.ownerDocument);
  const walker = doc.createTreeWalker(range.commonAncestorContainer, NodeFilter.SHOW_TEXT);
  const part = doc.createRange();
  /** @type {Rect[]} */
  const lines = [];
  walker.currentNode = range.startContainer;
  for (let node = /** @type {Node | null} */ (walker.currentNode); node; node = walker.nextNode()) {
    if (node.nodeType !== Node.TEXT_NODE) continue;
    if (range.comparePoint(node, 0) > 0 || lines.length >= limit) break;
    if (!range.intersectsNode(node)) continue;
    part.selectNodeContents(node);
    if (node === range.startContainer) part.setStart(node, range.startOffset);
    if (node === range.endContainer) part.setEnd(node, range.endOffset);
    for (const box of part.getClientRects()) if (box.width) lines.push(outOfFrames(box, doc, top));
  }
  return lines.slice(0, limit);
}

/** @param {Document} doc */
export const viewportOf = (doc) => ({ x: 0, y: 0, width: viewOf(doc).innerWidth, height: viewOf(doc).innerHeight });

/**
 * @param {Point} a
 * @param {Point} b
 * @returns {Rect}
 */
export const between = (a, b) => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.abs(a.x - b.x),
  height: Math.abs(a.y - b.y),
});

/** @param {Rect[]} rects */
export const union = (rects) =>
  between(
    { x: Math.min(...rects.map((r) => r.x)), y: Math.min(...rects.map((r) => r.y)) },
    { x: Math.max(...rects.map((r) => r.x + r.width)), y: Math.max(...rects.map((r) => r.y + r.height)) },
  );

/**
 * @param {Rect} a
 * @param {Rect} b
 * @returns {Rect | undefined}
 */
export function overlap(a, b) {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width >= 0 && height >= 0 ? { x, y, width, height } : undefined;
}

/**
 * @param {Rect} rect
 * @param {number} margin
 */
export const grow = ({ x, y, width, height }, margin) => ({
  x: x - margin,
  y: y - margin,
  width: width + 2 * margin,
  height: height + 2 * margin,
});

/**
 * @param {Rect} rect
 * @param {Point & Partial<Rect>} inner
 */
export const holds = (rect, { x, y, width = 0, height = 0 }) =>
  x >= rect.x && y >= rect.y && x + width <= rect.x + rect.width && y + height <= rect.y + rect.height;

/** @param {Rect} rect */
export const centreOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** @param {Rect} rect */
export const rounded = ({ x, y, width, height }) =>
  between({ x: Math.round(x), y: Math.round(y) }, { x: Math.round(x + width), y: Math.round(y + height) });

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/** @param {Element} element */
export function isShown(element) {
  if (styleOf(element).display === "contents") return element.hasChildNodes();
  const { width, height } = element.getBoundingClientRect();
  return width + height > 2 && element.checkVisibility({ visibilityProperty: true });
}
