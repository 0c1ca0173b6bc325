import { select, selectorOf } from "../context/selector.js";
import { textOf } from "../dom/text.js";

/** @typedef {{selector: string, text: string}} Locator */

/**
 * @param {Element} element
 * @param {Document} top
 * @returns {Locator}
 */
export const locatorOf = (element, top) => ({ selector: selectorOf(element, top), text: textOf(element, 200) });

/**
 * @param {Document} top
 * @param {Locator} locator
 */
export function locate(top, locator) {
  const element = select(top, locator.selector);
  return element && textOf(element, 200) === locator.text ? element : undefined;
}
