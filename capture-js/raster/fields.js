// Carries over what fields hold now, which is not in the markup.
import { SVG } from "./dom.js";
import { pinSize } from "./sizes.js";
import { allProperties, pin } from "./styles.js";
import { GECKO } from "./support.js";

/** @import {Copy} from "./copy.js" */

/** @param {Copy} copy */
export function copyField(copy) {
  const { tag, attributes } = copy;
  const field = /** @type {HTMLInputElement & HTMLOptionElement} */ (copy.element);
  if (field === field.ownerDocument.activeElement) pin(copy, "", ["outline", "outline-offset"]);
  if (tag === "option") attributes.selected = field.selected ? "" : null;
  if (tag === "input") {
    attributes.checked = field.checked ? "" : null;
    if (field.type === "password") attributes.value = "•".repeat(field.value.length);
    else if (field.value !== field.defaultValue && !/checkbox|radio/.test(field.type)) attributes.value = field.value;
    // Firefox leaves date and time fields empty in an image.
    if (GECKO && /date|time/.test(field.type)) {
      const day = field.type === "date" && field.valueAsDate?.toLocaleDateString([], { timeZone: "UTC" });
      Object.assign(attributes, { type: "text", value: day || field.value.replace("T", " ") });
      pin(copy, "", allProperties(copy.style));
    }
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

/** @param {string} shapes */
const icon = (shapes) =>
  `url('data:image/svg+xml,<svg xmlns="${SVG}" viewBox="0 0 14 14" fill="none">${shapes.replaceAll("#", "%23")}</svg>')`;

/**
 * Firefox leaves the native look of fields out of an image, so the common ones are drawn here.
 * @param {Copy} copy
 * @returns {boolean} False for a field that has no stand-in.
 */
export function copyNativeLook(copy) {
  const { tag, style, pins } = copy;
  if (!/^(input|select|progress|meter)$/.test(tag) || !GECKO || style.appearance === "none") return true;
  const { type, checked, disabled } = /** @type {HTMLInputElement} */ (copy.element);
  if (!type || type === "range") return false;
  pinSize(copy, "width");
  pinSize(copy, "height");
  const accent = !checked || disabled ? "#8f8f9d" : style.accentColor === "auto" ? "#0060df" : style.accentColor;
  const looks = {
    checkbox: `<rect x=".5" y=".5" width="13" height="13" rx="2" stroke="${accent}" fill="${checked ? accent : "#fff"}"/><path d="M3 7l3 3 5-7" stroke="#fff" stroke-width="2"/>`,
    radio: `<circle cx="7" cy="7" r="6.5" stroke="${accent}" fill="#fff"/><circle cx="7" cy="7" r="${checked ? 4 : 0}" fill="${accent}"/>`,
  };
  if (type === "checkbox" || type === "radio") {
    Object.assign(pins, {
      appearance: "none",
      border: "0",
      background: `${icon(looks[type])} center/contain no-repeat`,
    });
  } else if (type === "select-one") {
    const arrow = icon(`<path d="M3 5l4 4 4-4" stroke="${style.color}" stroke-width="1.5"/>`);
    pins.background = `${arrow} right 2px center/12px no-repeat ${style.backgroundColor}`;
  }
  if (/[nt]set/.test(style.borderStyle))
    Object.assign(pins, { "border-color": "transparent", outline: "1px solid #8f8f9d", "outline-offset": -1 });
  return true;
}
