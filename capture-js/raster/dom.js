// Reads the page as it is laid out: through shadow roots and slots, in whichever window it lives.
import { shadowRootOf } from "./early.js";

/** @import {Rect} from "../protocol.js" */

export const HTML = "http://www.w3.org/1999/xhtml";
export const SVG = "http://www.w3.org/2000/svg";

/** @param {Node} node @returns {node is Element} */
export const isElement = (node) => node.nodeType === 1;

/** @param {Element} element @param {string | null} [pseudo] */
export const styleOf = (element, pseudo) => getComputedStyle(element, pseudo);

/** @param {Element} element */
export const boxOf = (element) => element.getBoundingClientRect();

/** @param {DOMRect} box @param {Rect} area */
export const touches = (box, { x, y, width, height }) =>
  box.top <= y + height && box.bottom >= y && box.left <= x + width && box.right >= x;

/** @param {Element} element @returns {Iterable<Node>} */
export function renderedChildren(element) {
  const assigned = /** @type {HTMLSlotElement} */ (element).assignedNodes?.();
  return assigned?.length ? assigned : (shadowRootOf(element) ?? element).childNodes;
}

/** @param {Element} element @param {string} selector */
export function matches(element, selector) {
  try {
    return element.matches(selector);
  } catch {
    // Stylesheets may hold selectors that scripts cannot use.
    return false;
  }
}

/** Makes text safe in XML, which also forbids most control characters. @param {string} text */
export const escapeXml = (text) =>
  text.replace(/[&<>"]|[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, (character) =>
    '&<>"'.includes(character) ? `&#${character.charCodeAt(0)};` : "",
  );

/** Writes declarations that win over every rule. @param {Record<string, string | number>} values Numbers are pixels. */
export function declare(values) {
  let css = "";
  for (const name in values) {
    const value = values[name];
    if (value !== "") css += `${name}:${value}${typeof value === "number" ? "px" : ""}!important;`;
  }
  return css;
}

/** @param {CSSStyleDeclaration} style @param {Iterable<string>} names */
export function valuesOf(style, names) {
  /** @type {Record<string, string>} */
  const values = {};
  for (const name of names) values[name] = style.getPropertyValue(name);
  return values;
}
