import { locatorOf } from "../anchors/locator.js";
import { Survey } from "../anchors/survey.js";
import { select } from "../context/selector.js";
import { boundsOf, grow, holds, isShown, overlap } from "../dom/geometry.js";
import { childrenOf, lineage } from "../dom/tree.js";
import { loadedSoFar, storedNames } from "./loaded.js";
import { aroundOf, isDark, ownText } from "./look.js";
import { heldStates } from "./states.js";
import { trailOf } from "./trail.js";

/**
 * @import {Anchor, Rect} from "../protocol.js"
 * @import {Part} from "./look.js"
 * @import {Handles} from "./protocol.js"
 */

export const MOST_PARTS = 16;

/**
 * Returns the elements of a pick that the page still holds.
 * @param {Anchor} anchor
 * @returns {Promise<Part[]>}
 */
export async function pickedParts({ kind, elements, bounds }) {
  const picked = [];
  for (const { selector, locator } of elements) {
    // The selector was made a moment ago, so the matcher is seldom needed.
    const element = selected(selector) ?? (await import("./target.js")).find({ locator }, false).element;
    if (element) picked.push(element);
  }
  if (kind === "element" || !picked.length) return picked.map((element) => ({ element }));
  const parts = partsIn(picked[0], bounds);
  return parts.length <= MOST_PARTS ? parts : [{ element: picked[0] }];
}

/**
 * A region or a passage is about what lies in it, and not all that its container holds.
 * @param {Element} element
 * @param {Rect} area
 * @returns {Part[]}
 */
function partsIn(element, area) {
  const children = childrenOf(element).filter(isShown);
  if (holds(grow(area, 4), boundsOf(element, document)) || ownText(element) || !children.length) return [{ element }];
  const inner = children.filter((child) => {
    const shared = overlap(boundsOf(child, document), area);
    return shared && shared.width > 2 && shared.height > 2;
  });
  return [...inner.flatMap((child) => partsIn(child, area)), { element, shallow: true }];
}

/**
 * @param {Part[]} parts
 * @returns {Handles}
 */
export function handlesOf(parts) {
  const survey = new Survey();
  /** @param {Element} element */
  const handleOf = (element) => ({ locator: locatorOf(element, document, survey), trail: trailOf(element) });
  const [lead, ...ancestors] = lineage(/** @type {Element} */ (parts[0].element), document);
  const inner = ancestors.filter((each) => each !== document.scrollingElement);
  return {
    parts: parts.map(({ element, shallow }) => ({ ...handleOf(/** @type {Element} */ (element)), shallow })),
    parent: ancestors[0] && handleOf(ancestors[0]),
    lead: boundsOf(lead, document),
    scrolled: inner.map((each, up) => [up, each.scrollLeft, each.scrollTop]).filter(([, x, y]) => x || y),
    states: Object.fromEntries(heldStates().map(([state, element]) => [state, handleOf(element)])),
    loaded: loadedSoFar(),
    around: aroundOf(lead),
    stored: storedNames(),
    dark: isDark(),
  };
}

/** @param {string} [selector] An agent's need not be valid. */
export function selected(selector) {
  try {
    return (selector && select(document, selector)) || undefined;
  } catch {
    return undefined;
  }
}
