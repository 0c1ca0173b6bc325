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
export const WHOLE = 120;
export const OPENING = 12;

/** @param {Element} parent */
export const childrenIn = (parent) => childrenOf(parent).filter((child) => !UNSEEN.test(child.localName));

/** @param {Element} element */
export const kindOf = (element) => digest(`${element.localName}.${element.classList[0]}`);

/** @param {Element} element */
export const ownOf = (element, length = WHOLE) =>
  digest(element.localName + (textOf(element, length) || element.getAttribute("class")));

/**
 * A neighbour of another kind is known by that alone, so it may be a clock.
 * @param {Element | undefined} neighbour
 * @param {string} kind
 * @param {number} length
 */
export const markOf = (neighbour, kind, length) =>
  !neighbour ? "" : kindOf(neighbour) === kind ? ownOf(neighbour, length) : kindOf(neighbour);

/** @param {Element} element */
export function countTwins(element) {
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
