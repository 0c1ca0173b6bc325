// Carries over what is not in the markup: the values of fields, and how far boxes are scrolled.
import { boxOf, declare, SVG } from "./dom.js";
import { isUnscaled, sitsInFlow } from "./sizes.js";
import { allProperties, pin } from "./styles.js";

/** @import {Copy} from "./copy.js" */

/** @param {Copy} copy */
export function copyField(copy) {
  const { tag, attributes } = copy;
  const field = /** @type {HTMLInputElement & HTMLOptionElement} */ (copy.element);
  if (tag === "option") attributes.selected = field.selected ? "" : null;
  if (tag === "input") {
    attributes.checked = field.checked ? "" : null;
    if (field.type === "password") attributes.value = "•".repeat(field.value.length);
    else if (field.value !== field.defaultValue && !/checkbox|radio/.test(field.type)) attributes.value = field.value;
    if (field.scrollLeft) copy.pins["text-indent"] = -field.scrollLeft;
  }
  if (tag === "textarea") {
    copy.children = [field.value];
    if (!field.scrollTop && !field.scrollLeft) return;
    // Nothing can go inside a textarea to scroll it, so a box with its looks stands in.
    copy.tag = "x-box";
    pin(copy, "", allProperties(copy.style));
    if (copy.style.boxSizing === "content-box") {
      Object.assign(copy.pins, { "box-sizing": "border-box", width: field.offsetWidth, height: field.offsetHeight });
    }
  }
}

/**
 * Scripts cannot scroll an image, but scroll snapping does. The snap area is exactly what shows now.
 * @param {Copy} copy
 * @returns {boolean} Whether it is scrolled.
 */
export function copyScroll(copy) {
  const { element, style, pins } = copy;
  if (!copy.children.length || element.namespaceURI === SVG || style.overflow === "visible") return false;
  const { scrollTop, scrollLeft } = element;
  if ((!scrollTop && !scrollLeft) || element === element.ownerDocument.scrollingElement) return false;
  Object.assign(pins, { "scroll-snap-type": "both mandatory", "scroll-padding": 0, "scroll-behavior": "auto" });
  const snap = { "scroll-snap-align": "start" };
  // Making the box positioned would capture descendants that escape it, so a child is used where there is one.
  const child =
    style.position === "static" &&
    isUnscaled(element) &&
    copy.children.find((each) => typeof each !== "string" && !each.hollow && sitsInFlow(each.element));
  if (child && typeof child !== "string") {
    const outer = boxOf(element);
    const inner = boxOf(child.element);
    const top = inner.top - outer.top - element.clientTop;
    const left = inner.left - outer.left - element.clientLeft;
    const margins = [top, element.clientWidth - left - inner.width, element.clientHeight - top - inner.height, left];
    Object.assign(child.pins, snap, { "scroll-margin": `${margins.join("px ")}px` });
  } else {
    if (style.position === "static") Object.assign(pins, { position: "relative", inset: "auto", "z-index": "auto" });
    const area = {
      all: "initial",
      position: "absolute",
      top: scrollTop,
      left: scrollLeft,
      width: "100%",
      height: "100%",
    };
    copy.markup = `<x-box style="${declare({ ...area, ...snap })}"/>`;
  }
  return true;
}
