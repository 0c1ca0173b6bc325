// The styles and attributes of one element, chosen so that they stay the same when it only moves.
import { isSecretField, withoutSecrets } from "../context/secrets.js";
import { SIDES } from "../dom/border.js";
import { shorten } from "../dom/text.js";
import { lineage, styleOf, viewOf } from "../dom/tree.js";
import { digest } from "./digest.js";

/** Stands for a value that changes by itself. */
export const RESTLESS = "~";

const PAINT = `color background-color background-image border-radius box-shadow opacity filter backdrop-filter
font-size font-weight font-style font-family font-variant line-height letter-spacing word-spacing text-align
text-transform text-indent text-shadow text-overflow white-space text-wrap-style overflow-wrap word-break
-webkit-line-clamp vertical-align direction display position float overflow visibility z-index box-sizing
flex-direction flex-wrap justify-content align-items align-self gap order columns list-style-type object-fit
object-position aspect-ratio clip-path mask-image mix-blend-mode accent-color appearance rotate scale
cursor animation-name animation-duration transition-duration`.split(/\s/);
// getComputedStyle turns these into pixels that depend on the surroundings.
const LAYOUT = `padding margin width height min-width max-width min-height max-height inset flex transform translate
grid-template-columns grid-template-rows grid-column`.split(/\s/);
const ATTRIBUTES = "href src srcset alt title aria-label placeholder type role disabled d points viewBox".split(" ");
const CLEAR = "rgba(0, 0, 0, 0)";

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {boolean} isPseudo
 */
export function traitsOf(element, style, isPseudo) {
  /** @type {Record<string, string>} */
  const traits = {};
  /** @param {string[]} names */
  const read = (...names) => {
    for (const name of names) traits[name] = style.getPropertyValue(name);
  };
  read(...PAINT);
  if (style.backgroundImage !== "none") read("background-size", "background-position", "background-repeat");
  if (style.textDecorationLine !== "none") read("text-decoration", "text-underline-offset");
  // The browser's own focus ring cannot be brought back.
  if (!/none|auto/.test(style.outlineStyle)) {
    traits.outline = `${style.outlineWidth} ${style.outlineStyle} ${style.outlineColor}`;
    read("outline-offset");
  }
  if (style.borderWidth !== "0px") {
    if (style.border) read("border");
    else
      read(...SIDES.map((side) => `border-${side}`).filter((side) => !style.getPropertyValue(side).startsWith("0px")));
  }
  if ("ownerSVGElement" in element) read("fill", "stroke", "stroke-width");
  const specified = !isPseudo && element.computedStyleMap?.();
  if (specified) for (const name of LAYOUT) traits[name] = String(specified.get(name) ?? "");
  else read("padding", "transform");
  if (!isPseudo) Object.assign(traits, attributesOf(element));
  for (const name in traits) traits[name] = tidy(traits[name]);
  return traits;
}

/** @param {Element} element */
function attributesOf(element) {
  /** @type {Record<string, string>} */
  const found = { tag: element.localName };
  for (const name of ATTRIBUTES) {
    const value = element.getAttribute(name);
    if (value !== null) found[name] = value || "yes";
  }
  if (element.matches(":checked")) found.checked = "yes";
  if (found.placeholder) found["placeholder color"] = viewOf(element).getComputedStyle(element, "::placeholder").color;
  if (isSecretField(element)) delete found.title;
  return found;
}

/** Drops what differs from one load to the next. @param {string} value */
function tidy(value) {
  if (value.length < 24 && !value.includes("=")) return value;
  const lasting = value.replaceAll(location.origin, "").replace(/[?&](t|v|_)=\d{9,}|blob:[^"\s]+/g, "");
  return abridged(lasting, 300);
}

/**
 * Hides secrets and cuts a text, but still tells it from one with another end.
 * @param {string} text
 * @param {number} limit
 */
export function abridged(text, limit) {
  const safe = withoutSecrets(text.slice(0, 4 * limit));
  return text.length > limit ? `${shorten(safe, limit)} #${digest(text.slice(limit / 2))}` : safe;
}

/** The colour that shows through an element. @param {Element} element */
export function backdropOf(element) {
  const painted = lineage(element, document).find((each) => styleOf(each).backgroundColor !== CLEAR);
  return painted === element ? undefined : painted ? styleOf(painted).backgroundColor : CLEAR;
}
