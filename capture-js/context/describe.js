import { computeAccessibleName, getRole } from "dom-accessibility-api";
import { boundsOf, rounded } from "../dom/geometry.js";
import { shorten, squeeze, textOf } from "../dom/text.js";
import { htmlOf } from "./html.js";
import { isSecretField, shownValue, withoutSecrets } from "./secrets.js";
import { labelOf, selectorOf } from "./selector.js";
import { stylesOf } from "./styles.js";

/**
 * Describes an element for an agent. What is not known is left out.
 * @param {Element} element
 * @param {Document} top The document that bounds and the selector start from.
 * @returns {import("../protocol.js").Described}
 */
export function describe(element, top) {
  return {
    source: "dom",
    tag: element.localName,
    label: labelOf(element),
    bounds: rounded(boundsOf(element, top)),
    selector: selectorOf(element, top),
    role: getRole(element) ?? undefined,
    name: tidy(nameOf(element), 200),
    text: tidy(shownText(element), 500),
    html: htmlOf(element),
    styles: stylesOf(element),
  };
}

/**
 * @param {string} text
 * @param {number} limit
 */
const tidy = (text, limit) => shorten(withoutSecrets(squeeze(text.slice(0, 10 * limit))), limit) || undefined;

/** @param {Element} element */
function nameOf(element) {
  let name = computeAccessibleName(element, { computedStyleSupportsPseudoElements: true });
  // A name takes in the values of the fields inside its label.
  for (const field of name ? element.ownerDocument.querySelectorAll("input") : []) {
    if (field.value && field.type !== "hidden" && isSecretField(field)) name = name.replaceAll(field.value, "");
  }
  return name;
}

/** @param {Element} element */
function shownText(element) {
  if (element.matches("input,textarea")) return shownValue(element);
  // innerText knows what is hidden, but reads all of a large element to say so.
  const small = element.getElementsByTagName("*").length < 500;
  // biome-ignore lint/performance/useDomNodeTextContent: the agent is told what is shown.
  return (small && /** @type {HTMLElement} */ (element).innerText) || textOf(element.shadowRoot ?? element, 501);
}
