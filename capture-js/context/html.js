import { shorten } from "../dom/text.js";
import { isOurs } from "../dom/tree.js";
import { HIDDEN, isSecretField, isSecretName, withoutSecrets } from "./secrets.js";

const LIMIT = 2000;
const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const CODE = /^(script|style|noscript|template)$/;

/** @param {string} text */
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/**
 * Writes an element's markup without secrets, scripts or long data. What does not fit becomes "…".
 * @param {Element} element
 */
export function htmlOf(element) {
  let room = LIMIT;
  /**
   * @param {Node} node
   * @returns {string}
   */
  const write = (node) => {
    if (node.nodeType === Node.TEXT_NODE) {
      const words = withoutSecrets((node.nodeValue ?? "").slice(0, 2 * LIMIT)).replace(/\s+/g, " ");
      const text = shorten(escaped(words), Math.max(room, 1));
      room -= text.length;
      return text;
    }
    const inner = /** @type {Element} */ (node);
    if (node.nodeType !== Node.ELEMENT_NODE || isOurs(inner) || CODE.test(inner.localName)) return "";
    const open = `<${inner.localName}${attributesOf(inner)}>`;
    const close = VOID.test(inner.localName) ? "" : `</${inner.localName}>`;
    room -= open.length + close.length + 1;
    if (room < 0 && node !== element) return "…";
    let content = "";
    for (let child = node.firstChild; child && !content.endsWith("…"); child = child.nextSibling) {
      content += room > 0 ? write(child) : "…";
    }
    return open + content + close;
  };
  return shorten(write(element), LIMIT);
}

/** @param {Element} element */
function attributesOf(element) {
  const secretField = isSecretField(element);
  return [...element.attributes]
    .filter(({ name }) => !name.startsWith("data-proofpin") && !(secretField && /value/.test(name)))
    .map(({ name, value }) => {
      if (!value) return ` ${name}`;
      const secret = isSecretName(name) || name === "srcdoc" || (name === "content" && element.localName === "meta");
      const limit = name === "d" || value.startsWith("data:") ? 40 : name === "class" ? 120 : 300;
      const shown = secret ? HIDDEN : shorten(withoutSecrets(value.slice(0, LIMIT)), limit);
      return ` ${name}="${escaped(shown).replaceAll('"', "&quot;")}"`;
    })
    .join("");
}
