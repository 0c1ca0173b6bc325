// Works out where a marker goes, and whether its target can be seen at all.
import { boundsOf, centreOf, clamp, linesOf, overlap, union, viewportOf } from "../dom/geometry.js";
import { elementAt, showsItsBox } from "../dom/hit.js";
import { lineage, styleOf } from "../dom/tree.js";

/** @typedef {import("../protocol.js").Point} Point */

const MARKER_SIZE = 24;

/**
 * Returns the ancestors that cut off what overflows them.
 * @param {Element} element
 */
export function clippersOf(element) {
  const clippers = [];
  let position = "static";
  for (const each of lineage(element, document)) {
    const style = styleOf(each);
    const escapes = position === "fixed" || (position === "absolute" && style.position === "static");
    if (escapes && each.localName !== "iframe") continue;
    const clips = style.overflow !== "visible" && style.display !== "contents" && !each.matches("html,body");
    if (clips && each !== element) clippers.push(each);
    position = style.position;
  }
  return clippers;
}

/**
 * Returns the part of a target that is not scrolled out of sight.
 * @param {import("../anchors/find.js").Found} found
 * @param {Element[]} clippers
 */
export function visiblePart(found, clippers) {
  const [element] = found.elements;
  if (!element.isConnected) return;
  /** @type {import("../protocol.js").Rect | undefined} */
  let part = found.rects().find((rect) => rect.width + rect.height > 0 && overlap(rect, viewportOf(document)));
  if (!part || styleOf(element).visibility !== "visible") return;
  part = overlap(part, viewportOf(document));
  for (const clipper of clippers) part &&= overlap(part, boundsOf(clipper, document));
  return part;
}

/**
 * Tells whether all that shows of an element is its text, as with a heading, whose box can be far wider.
 * @param {Element} element
 */
export const isBareText = (element) =>
  !showsItsBox(element) &&
  element.childElementCount < 20 &&
  [...element.children].every((child) => /^(inline|none)/.test(styleOf(child).display));

/**
 * Returns the first line of an element's text that is in its visible part.
 * @param {Element} element
 * @param {import("../protocol.js").Rect} part
 */
export function firstLineIn(element, part) {
  const range = element.ownerDocument.createRange();
  range.selectNodeContents(element);
  const runs = linesOf(range, document).flatMap((run) => overlap(run, part) ?? []);
  return runs.length ? union(runs.filter(({ y }) => y <= centreOf(runs[0]).y)) : part;
}

/**
 * Tells whether a dialog, its backdrop or a fixed bar lies over a target, where a marker would seem to point at that.
 * @param {Element} element
 * @param {import("../protocol.js").Rect} part
 */
export function isCovered(element, part) {
  const hit = elementAt(document, centreOf(part));
  const own = lineage(element, document);
  const over = hit ? lineage(hit, document) : [];
  if (over.includes(element)) return false;
  return over.some((each) => !own.includes(each) && /fixed|sticky/.test(styleOf(each).position));
}

/**
 * Puts a marker's point on the top right corner of its target, and beside any marker that is there already.
 * @param {import("../protocol.js").Rect} part
 * @param {Point[]} taken
 */
export function spotFor(part, taken) {
  const right = document.documentElement.clientWidth - MARKER_SIZE - 2;
  const spot = {
    x: Math.round(clamp(part.x + part.width - 6, 2, right)),
    y: Math.round(Math.max(2, part.y - MARKER_SIZE + 6)),
  };
  const step = spot.x > right / 2 ? -MARKER_SIZE : MARKER_SIZE;
  while (taken.some(({ x, y }) => Math.abs(x - spot.x) < MARKER_SIZE && Math.abs(y - spot.y) < MARKER_SIZE)) {
    spot.x += step;
  }
  return spot;
}
