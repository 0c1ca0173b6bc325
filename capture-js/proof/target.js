// Which elements a note is about: noted when it is made, and found again for a check.
import { locate } from "../anchors/locate.js";
import { locatorOf } from "../anchors/locator.js";
import { Survey } from "../anchors/survey.js";
import { select } from "../context/selector.js";
import { boundsOf, grow, holds, isShown, overlap, union } from "../dom/geometry.js";
import { childrenOf, lineage } from "../dom/tree.js";
import { isDark, ownText } from "./look.js";
import { loadedSoFar } from "./settle.js";
import { heldStates } from "./states.js";
import { follow, isLeftoverTwin, trailOf } from "./trail.js";

/**
 * @import {Anchor, Rect} from "../protocol.js"
 * @import {Part} from "./look.js"
 * @import {Check, Handle, Handles} from "./protocol.js"
 */

const MOST_PARTS = 16;

/**
 * Returns the elements of a pick that the page still holds.
 * @param {Anchor} anchor
 * @returns {Part[]}
 */
export function pickedParts({ kind, elements, bounds }) {
  const picked = elements.flatMap(
    ({ selector, locator }) => selected(selector) ?? find({ locator }, false).element ?? [],
  );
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
    dark: isDark(),
  };
}

/** @param {string} [selector] An agent's need not be valid. */
function selected(selector) {
  try {
    return (selector && select(document, selector)) || undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Handle} handle
 * @param {boolean} expected Whether the page is as it was, so that what has the element's place is that element.
 * @returns {{element?: Element, vacant?: Element, inferred?: boolean}}
 */
export function find({ locator, selector, trail }, expected, survey = new Survey()) {
  const known = locator ? locate(document, /** @type {any} */ (locator), survey) : selected(selector);
  if (!trail) return { element: known };
  const place = follow(trail);
  if (known && (known === place.element || !isLeftoverTwin(known, trail))) {
    // A wrapper and its only child are easily taken for one another.
    const nested = expected && place.element && (known.contains(place.element) || place.element.contains(known));
    return { element: nested && place.element?.localName === known.localName ? place.element : known };
  }
  if (place.element) return expected || known ? { element: place.element, inferred: true } : {};
  return place.vacant ? place : { element: known };
}

/**
 * @typedef {object} Target
 * @property {Part[]} parts
 * @property {Element} [lead] The first part that is on show.
 * @property {boolean} certain Whether every part was recognised.
 * @property {boolean} vacant Whether every part was taken out or hidden.
 * @property {boolean} surrounded
 * @property {() => Rect} bounds
 */

/**
 * @param {Check} check
 * @returns {Target}
 */
export function targetOf({ anchor, handles, expected }, survey = new Survey()) {
  /** @type {Handle[]} */
  const wanted = handles?.parts ?? anchor.elements;
  const parent = handles?.parent && find(handles.parent, false, survey).element;
  const surrounded = !!parent && isShown(parent);
  const found = wanted.map((handle) => ({ ...find(handle, expected, survey), shallow: handle.shallow }));
  const parts = found.map(({ element, shallow }) => ({
    element: element && isShown(element) ? element : undefined,
    shallow,
  }));
  const shown = parts.flatMap(({ element }) => element ?? []);
  const then = handles?.lead ?? anchor.elements[0].bounds;
  return {
    parts,
    lead: shown[0],
    certain: found.every(({ inferred }, index) => parts[index].element && !inferred),
    vacant: found.every(({ element, vacant }) => element ?? vacant),
    surrounded,
    bounds() {
      if (!shown.length) return anchor.bounds;
      if (anchor.kind !== "region" && anchor.kind !== "text")
        return union(shown.map((each) => boundsOf(each, document)));
      const now = parts[0].element ? boundsOf(parts[0].element, document) : then;
      return { ...anchor.bounds, x: anchor.bounds.x + now.x - then.x, y: anchor.bounds.y + now.y - then.y };
    },
  };
}
