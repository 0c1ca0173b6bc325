import { shorten } from "../dom/text.js";
import { innerRoot, ownerOf, rootOf } from "../dom/tree.js";
import { attributeSelector, stableClasses, stableId, testIdOf } from "./names.js";

const INTO = " >>> ";
const NAMING = ["name", "for", "aria-label", "alt", "role", "type"];

/**
 * Returns a short name such as `span.total`.
 * @param {Element} element
 */
export function labelOf(element) {
  const id = stableId(element);
  const classes = stableClasses(element).slice(0, 2);
  const detail = id ? `#${id}` : classes.length ? `.${classes.join(".")}` : (testIdOf(element) ?? "");
  return shorten(element.localName + detail, 80);
}

/**
 * Returns a selector that matches only this element. It starts at the nearest test id, if there is one.
 * @param {Element} element
 * @param {Document} top
 * @returns {string}
 */
export function selectorOf(element, top) {
  const owner = ownerOf(rootOf(element), top);
  return (owner ? selectorOf(owner, top) + INTO : "") + selectorInRoot(element);
}

/**
 * Returns the element that a selector from `selectorOf` names.
 * @param {Document} top
 * @param {string} selector
 */
export function select(top, selector) {
  /** @type {Element | null | undefined} */
  let found;
  for (const [index, step] of selector.split(INTO).entries()) {
    found = (index ? found && innerRoot(found) : top)?.querySelector(step);
  }
  return found ?? undefined;
}

/**
 * @param {Element} element
 * @returns {string}
 */
function selectorInRoot(element) {
  const root = rootOf(element);
  /** @param {string} selector */
  const isUnique = (selector) => root.querySelectorAll(selector).length === 1;
  const names = namesOf(element);
  const parent = element.parentElement;
  let tested = testIdOf(element) ? null : parent;
  while (tested && !testIdOf(tested)) tested = tested.parentElement;

  const alone = tested ? undefined : names.find(isUnique);
  if (alone) return alone;
  const step = stepTo(element, names);
  if (!parent) return root.ownerDocument ? `:host > ${step}` : ":root";

  // A landmark and a name read better, and last longer, than a chain of children.
  let landmark = tested ?? parent;
  while (
    !tested &&
    landmark.parentElement &&
    !stableId(landmark) &&
    !landmark.matches("main,nav,header,footer,dialog")
  ) {
    landmark = landmark.parentElement;
  }
  const name = names.find((each) => landmark.querySelectorAll(each).length === 1);
  const short = name && `${selectorInRoot(landmark)} ${name}`;
  return short && isUnique(short) ? short : `${selectorInRoot(parent)} > ${step}`;
}

/**
 * Returns simple selectors that match an element, best first.
 * @param {Element} element
 */
function namesOf(element) {
  const tag = CSS.escape(element.localName);
  const id = stableId(element);
  const classes = stableClasses(element)
    .slice(0, 3)
    .map((name) => `.${CSS.escape(name)}`);
  const attributes = NAMING.flatMap((name) => attributeSelector(element, name) ?? []);
  const details = [...classes, ...(classes.length > 1 ? [classes.join("")] : []), ...attributes, ""];
  const names = [testIdOf(element), id && `#${CSS.escape(id)}`, ...details.map((detail) => tag + detail)];
  return /** @type {string[]} */ (names.filter((name) => name && !name.includes(INTO)));
}

/**
 * Returns a selector that tells an element from its siblings.
 * @param {Element} element
 * @param {string[]} names
 */
function stepTo(element, names) {
  const siblings = [...(element.parentNode?.children ?? [])];
  const own = names.find((name) => !siblings.some((other) => other !== element && other.matches(name)));
  if (own) return own;
  const position = siblings.filter((other) => other.localName === element.localName).indexOf(element) + 1;
  const name = names.find((each) => each.startsWith(CSS.escape(element.localName)));
  return `${name}:nth-of-type(${position})`;
}
