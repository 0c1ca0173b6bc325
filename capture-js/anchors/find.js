import { boundsOf, linesOf, union } from "../dom/geometry.js";
import { elementOf } from "../dom/tree.js";
import { locate } from "./locate.js";
import { findPassage } from "./passage.js";
import { Survey } from "./survey.js";

/**
 * @typedef {object} Found
 * @property {Element[]} elements Those of the anchor that are still there.
 * @property {Range} [range] The quoted text, unless it was reworded.
 * @property {() => import("../protocol.js").Rect[]} rects Where the target is now, in the viewport.
 */

/**
 * Finds what a note points at. It returns nothing rather than something that may be wrong.
 * @param {Document} top
 * @param {import("../protocol.js").Anchor} anchor
 * @returns {Found | undefined}
 */
export function findAnchor(top, anchor, survey = new Survey()) {
  const elements = (anchor.elements ?? []).flatMap(({ locator }) =>
    locator ? (locate(top, /** @type {any} */ (locator), survey) ?? []) : [],
  );
  const [first] = elements;
  if (anchor.text) {
    // Outside its own element, a quote counts only if it is long or has kept some of its surroundings.
    const needed = Math.max(0, Math.min(12, 40 - anchor.text.quote.length));
    const range = first ? findPassage(first, anchor.text) : findPassage(top, anchor.text, needed);
    if (range) return { elements: [elementOf(range.commonAncestorContainer)], range, rects: () => linesOf(range, top) };
  }
  if (!first) return;
  if (anchor.kind !== "region") return { elements, rects: () => elements.map((element) => boundsOf(element, top)) };

  const { bounds } = anchor;
  const then = anchor.elements[0].bounds;
  const rects = () => {
    const now = boundsOf(first, top);
    const scale = now.width / then.width || 1;
    const x = now.x + (bounds.x - then.x) * scale;
    return [{ x, y: now.y + bounds.y - then.y, width: bounds.width * scale, height: bounds.height }];
  };
  return { elements, rects };
}

/**
 * Returns the one rectangle around what was found.
 * @param {Found} found
 */
export const boundsOfFound = (found) => union(found.rects());
