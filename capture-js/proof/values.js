// Compares a saved decision with the page. A value can be written in many ways, so each is read as the page computes it.
import { hexOf } from "../dom/color.js";
import { rootOf, styleOf } from "../dom/tree.js";
import { finishAnimations } from "./settle.js";

/**
 * @param {Element} element
 * @param {import("./protocol.js").Agreed[]} values
 */
export function computedValues(element, values) {
  const { style } = /** @type {HTMLElement} */ (element);
  const inline = element.getAttribute("style");
  /** @param {string} property */
  const read = (property) => {
    finishAnimations([rootOf(element)]);
    return styleOf(element).getPropertyValue(property).trim().slice(0, 1000);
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
  const computed = values.map(({ property, old, new: agreed }) => ({
    actual: comparable(property.startsWith("--") ? compute(property, read(property)) : read(property)),
    old: comparable(compute(property, old)),
    agreed: comparable(compute(property, agreed)),
  }));
  if (inline === null) element.removeAttribute("style");
  finishAnimations([rootOf(element)]);
  return computed;
}
