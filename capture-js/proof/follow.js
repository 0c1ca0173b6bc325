// Follows a trail in a page that may have been edited.
import { childrenIn, countTwins, kindOf, markOf, OPENING, ownOf, WHOLE } from "./trail.js";

/** @import {Marks, Step, Trail} from "./trail.js" */

/**
 * Tells whether an element only looks like the target, which is no longer among those that do.
 * @param {Element} element
 * @param {Trail} trail
 */
export const isLeftoverTwin = (element, { steps, twins }) =>
  twins > 1 && ownOf(element) === steps.at(-1)?.whole.own && countTwins(element) < twins;

/**
 * @param {Trail} trail
 * @returns {{element?: Element, vacant?: Element}} What has the place now, or the ancestor that it was taken out of.
 */
export function follow({ steps }) {
  let element = /** @type {Element} */ (document.documentElement);
  for (const step of steps) {
    const children = childrenIn(element);
    const { own, previous, next } = step.opening;
    let child = childAt(children, step, step.whole, WHOLE);
    if (child === undefined && own !== previous && own !== next) child = childAt(children, step, step.opening, OPENING);
    if (!child) return child === null ? { vacant: element } : {};
    element = child;
  }
  return { element };
}

/**
 * @param {Element[]} children
 * @param {Step} step
 * @param {Marks} marks
 * @param {number} length
 * @returns {Element | null | undefined} Null if it was taken out, and undefined if there is no telling.
 */
function childAt(children, { index, count, kind }, { own, previous, next }, length) {
  /** @param {number} at @param {string} mark */
  const is = (at, mark) => markOf(children[at], kind, length) === mark;
  const there = children[index];
  if (children.length === count && there) {
    const sides = Number(is(index - 1, previous)) + Number(is(index + 1, next));
    const swapped = ownOf(there, length) !== own && (is(index, previous) || is(index, next));
    if (sides === 2 || (kindOf(there) === kind && !swapped)) return there;
  }
  if (children.length === count - 1 && is(index - 1, previous) && is(index, next)) return null;
  const between = children.filter((_, at) => is(at - 1, previous) && is(at + 1, next));
  const same = children.filter((child) => kindOf(child) === kind && ownOf(child, length) === own);
  const ofKind = children.filter((child) => kindOf(child) === kind);
  const alone = children.length > count && ofKind.length === 1 ? ofKind : [];
  return [same, between.filter((child) => kindOf(child) === kind), alone].find((found) => found.length === 1)?.[0];
}
