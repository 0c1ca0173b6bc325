// Compares a saved decision with the page. A value can be written in many ways, so each is read as the page computes it.

import { borderColorOf } from "../dom/border.js";
import { hexOf } from "../dom/color.js";
import { rootOf, styleOf } from "../dom/tree.js";
import { finishAnimations } from "./settle.js";

/** A line height of 1.333 is as near as a ratio comes to 32px at 24px. */
const CLOSE_ENOUGH = 0.05;

/** @param {string} value */
const pixelsIn = (value) => (value.endsWith("px") ? Number(value.slice(0, -2)) : Number.NaN);

/**
 * Gives each value as the first element has it that misses it, if one does.
 * @param {Element[]} elements
 * @param {import("./protocol.js").Agreed[]} values
 */
export function valuesAmong(elements, values) {
  const read = elements.map((element) => computedValues(element, values));
  return values.map((_, at) => (read.find((each) => each[at].actual !== each[at].agreed) ?? read[0])[at]);
}

/**
 * @param {Element} element
 * @param {import("./protocol.js").Agreed[]} values
 */
function computedValues(element, values) {
  const { style } = /** @type {HTMLElement} */ (element);
  const inline = element.getAttribute("style");
  /** @param {string} property */
  const read = (property) => {
    finishAnimations([rootOf(element)]);
    const style = styleOf(element);
    const value = style.getPropertyValue((property === "border-color" && borderColorOf(style)) || property).trim();
    if (property !== "text-align" || !/^(left|right)$/.test(value)) return value.slice(0, 1000);
    return (value === "left") === (style.direction === "ltr") ? "start" : "end";
  };
  /** @param {string} property @param {string} value */
  const compute = (property, value) => {
    // A custom property keeps its spelling, so one that has a type stands in for it.
    const typed = property.startsWith("--")
      ? ["color", "text-indent"].find((each) => CSS.supports(each, value))
      : property;
    if (!typed || !value) return value;
    const before = style.cssText;
    style.setProperty(typed, value, "important");
    const computed = read(typed);
    style.cssText = before;
    return computed;
  };
  // A computed colour keeps its colour space, and so oklch() would never equal the agreed hex.
  const comparable = (/** @type {string} */ value) =>
    (/^\w+\(/.test(value) && hexOf(value, (color) => compute("color", color))) || value;
  const computed = values.map(({ property, ...value }) => {
    const actual = comparable(property.startsWith("--") ? compute(property, read(property)) : read(property));
    const [old, agreed] = [value.old, value.new]
      .map((written) => comparable(compute(property, written)))
      .map((each) => (Math.abs(pixelsIn(each) - pixelsIn(actual)) < CLOSE_ENOUGH ? actual : each));
    return { actual, old, agreed };
  });
  if (inline === null) element.removeAttribute("style");
  finishAnimations([rootOf(element)]);
  return computed;
}
