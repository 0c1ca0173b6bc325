// The way from the root down to an element. A locator knows an element by what it is. A trail knows its place, and so
// can tell one that was reworded beyond recognition from one that was taken out.
import { textOf } from "../dom/text.js";
import { childrenOf, lineage, rootOf } from "../dom/tree.js";
import { digest } from "./digest.js";

/**
 * @typedef {{own: string, previous: string, next: string}} Marks
 * @typedef {{index: number, count: number, kind: string, whole: Marks, opening: Marks}} Step
 * @typedef {{steps: Step[], twins: number}} Trail
 */

const UNSEEN = /^(script|style|link|meta|template|noscript|head)$/;
// An element is known by its text, or failing that by its opening, which most edits leave alone.
const WHOLE = 120;
const OPENING = 12;

/** @param {Element} parent */
const childrenIn = (parent) => childrenOf(parent).filter((child) => !UNSEEN.test(child.localName));

/** @param {Element} element */
const kindOf = (element) => digest(`${element.localName}.${element.classList[0]}`);

/** @param {Element} element */
const ownOf = (element, length = WHOLE) =>
  digest(element.localName + (textOf(element, length) || element.getAttribute("class")));

/**
 * A neighbour of another kind is known by that alone, so it may be a clock.
 * @param {Element | undefined} neighbour
 * @param {string} kind
 * @param {number} length
 */
const markOf = (neighbour, kind, length) =>
  !neighbour ? "" : kindOf(neighbour) === kind ? ownOf(neighbour, length) : kindOf(neighbour);

/** @param {Element} element */
function countTwins(element) {
  const own = ownOf(element);
  const kin = [...rootOf(element).querySelectorAll(CSS.escape(element.localName))];
  return kin.filter((other) => other.childElementCount === element.childElementCount && ownOf(other) === own).length;
}

/**
 * @param {Element} element
 * @returns {Trail}
 */
export function trailOf(element) {
  const line = lineage(element, document)
    .filter((each) => each.localName !== "html" || each === document.documentElement)
    .reverse();
  const steps = line.slice(1).map((each, depth) => {
    const siblings = childrenIn(line[depth]);
    const [index, kind] = [siblings.indexOf(each), kindOf(each)];
    const [whole, opening] = [WHOLE, OPENING].map((length) => ({
      own: ownOf(each, length),
      previous: markOf(siblings[index - 1], kind, length),
      next: markOf(siblings[index + 1], kind, length),
    }));
    return { index, count: siblings.length, kind, whole, opening };
  });
  return { steps, twins: countTwins(element) };
}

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
