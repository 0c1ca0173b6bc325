import { boxOf, isElement, isOurs, renderedChildren, styleOf, touches } from "./dom.js";
import { shadowRootOf } from "./early.js";

/** @import {Job} from "./job.js" */

/** How far outside the region a box is still drawn, for its shadow or outline. */
const BLEED = 40;

/** The region with its bleed. @param {Job} job */
export const reachOf = ({ clip: { x, y, width, height } }) => ({
  x: x - BLEED,
  y: y - BLEED,
  width: width + 2 * BLEED,
  height: height + 2 * BLEED,
});

/**
 * Finds the elements that matter to the region, with their ancestors. Every box is measured, because a positioned or
 * overflowing one can show far from its parent.
 * @param {Job} job
 * @param {string} [also] A selector for elements that matter wherever they are.
 */
export function survey(job, also) {
  const reach = reachOf(job);
  /** @type {Set<Element>} */
  const needed = new Set();

  /** @param {Element} element @param {number} parentBottom */
  function visit(element, parentBottom) {
    const box = boxOf(element);
    const { bottom } = box;
    const boxless = !bottom && !box.width && !box.height;
    if (boxless && styleOf(element).display === "none") return false;
    const tag = element.localName;
    let matters =
      (!boxless && touches(box, reach)) ||
      (!!also && element.matches(also)) ||
      // A float that hangs out of its parent moves what follows.
      (bottom > parentBottom + 1 && box.top < reach.y + reach.height && styleOf(element).float !== "none");
    if (tag === "slot" || shadowRootOf(element)) {
      for (const child of renderedChildren(element)) if (isElement(child) && visit(child, bottom)) matters = true;
    } else if (tag !== "svg" || (!matters && styleOf(element).overflow === "visible")) {
      for (let child = element.firstElementChild; child; child = child.nextElementSibling) {
        if (visit(child, bottom)) matters = true;
      }
    }
    return matters && !isOurs(element) && !!needed.add(element);
  }

  const { documentElement, body } = job.page;
  visit(documentElement, Infinity);
  return needed.add(documentElement).add(body);
}
