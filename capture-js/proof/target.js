// Finds a note's elements again for a check.
import "../capturing.js";
import { locate } from "../anchors/locate.js";
import { Survey } from "../anchors/survey.js";
import { boundsOf, isShown, union } from "../dom/geometry.js";
import { follow, isLeftoverTwin } from "./follow.js";
import { selected } from "./handles.js";
import { storedNames } from "./loaded.js";

/**
 * @import {Rect} from "../protocol.js"
 * @import {Part} from "./look.js"
 * @import {Check, Handle} from "./protocol.js"
 */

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
 * @property {boolean} surrounded Whether its parent is on show without it.
 * @property {() => Rect} bounds
 */

/**
 * @param {Check} check
 * @returns {Target}
 */
export function targetOf({ anchor, handles, expected }, survey = new Survey()) {
  /** @type {Handle[]} */
  const wanted = handles?.parts ?? anchor.elements;
  const found = wanted.map((handle) => ({ ...find(handle, expected, survey), shallow: handle.shallow }));
  const parts = found.map(({ element, shallow }) => ({
    element: element && isShown(element) ? element : undefined,
    shallow,
  }));
  const shown = parts.flatMap(({ element }) => element ?? []);
  const parent = !shown.length && handles?.parent && find(handles.parent, false, survey).element;
  const then = handles?.lead ?? anchor.elements[0].bounds;
  return {
    parts,
    lead: shown[0],
    certain: found.every(({ inferred }, index) => parts[index].element && !inferred),
    // The person may have dismissed it for good since.
    vacant:
      found.every(({ element, vacant }) => element ?? vacant) && (!handles?.stored || handles.stored === storedNames()),
    surrounded: !!parent && isShown(parent),
    bounds() {
      if (!shown.length) return anchor.bounds;
      if (anchor.kind !== "region" && anchor.kind !== "text")
        return union(shown.map((each) => boundsOf(each, document)));
      const now = parts[0].element ? boundsOf(parts[0].element, document) : then;
      return { ...anchor.bounds, x: anchor.bounds.x + now.x - then.x, y: anchor.bounds.y + now.y - then.y };
    },
  };
}
