// Keeps a control's fields and its value in step, without taking away what someone is typing.
import { all, one } from "../dom.js";
import { showError } from "../forms.js";
import { t } from "../texts.js";
import { isToken, resolved } from "./decision.js";

/**
 * @import {Control} from "../../../capture-js/tune/protocol.js"
 * @typedef {HTMLInputElement | HTMLSelectElement} Field
 */

const UNFINISHED = "data-local-unfinished";

/** @param {Element} row @returns {Field[]} */
const fieldsOf = (row) => all("input:not([type=hidden]), select", row);

/**
 * Returns the value that a field says, or nothing while it is unfinished.
 * @param {Field} field
 * @param {Control} control
 * @param {string} current
 * @param {boolean} done Three digits may be the start of six until the field is left.
 */
export function valueIn(field, control, current, done) {
  const text = field.value.trim();
  const literal = resolved(control, current);
  if (field.name.startsWith("token.")) return text || literal;
  if (field.type === "color") {
    // The picker has no alpha. It keeps the colour's own, unless that would hide what was picked.
    return text + literal.slice(7).replace("00", "");
  }
  if (control.type === "color") {
    const digits = text.toLowerCase().replace(/^#/, "");
    const long = done && digits.length <= 4 ? digits.replace(/./g, "$&$&") : digits;
    return /^[\da-f]{6}([\da-f]{2})?$/.test(long)
      ? `#${long.slice(0, 6)}${long.slice(6).replace("ff", "")}`
      : undefined;
  }
  if (control.type === "choice") return field.value;
  const number = text && String(Number(text));
  return number && (field.validity.valid || number === resolved(control, control.value)) ? number : undefined;
}

/** @param {Field} field @param {boolean} unfinished @param {boolean} [wrong] */
export function markUnfinished(field, unfinished, wrong) {
  field.toggleAttribute(UNFINISHED, unfinished);
  field.ariaInvalid = unfinished && wrong ? "true" : null;
}

/** @param {Element} item @param {Field} field */
export function explainUnfinished(item, field) {
  markUnfinished(field, true, true);
  field.focus();
  const limits = Object.fromEntries(["min", "max", "step"].map((name) => [name, field.getAttribute(name) ?? ""]));
  const label = field.ariaLabel ?? "";
  showError(item, field.type === "number" ? t("decisionNumber", { label, ...limits }) : t("decisionColor", { label }));
}

/** @param {Element} root @returns {Field[]} */
export const unfinishedIn = (root) => all(`[${UNFINISHED}]`, root);

/** @param {Element} root */
export function dropUnfinished(root) {
  for (const field of unfinishedIn(root)) markUnfinished(field, false);
}

/**
 * Returns whether a field had to change.
 * @param {HTMLElement} row
 * @param {Control} control
 * @param {string} value
 */
export function showValue(row, control, value) {
  const literal = resolved(control, value);
  const token = isToken(control, value) ? value : "";
  row.toggleAttribute("data-local-changed", value !== control.value);
  if (control.type === "color") row.style.setProperty("--alpha", String(Number(`0x${literal.slice(7) || "ff"}`) / 255));
  const name = one("code", row);
  if (name.textContent !== token) name.textContent = name.title = token;
  let changed = false;
  for (const field of fieldsOf(row)) {
    const shown = field.name.startsWith("token.") ? token : field.type === "color" ? literal.slice(0, 7) : literal;
    if (field.value === shown || field.hasAttribute(UNFINISHED)) continue;
    // "1.0" is on its way to "1.05", and "#ABCDEF" need not jump to lower case under the caret.
    const typing = field === document.activeElement && /^(text|number)$/.test(field.type);
    if (typing && valueIn(field, control, value, false) === literal) continue;
    field.value = shown;
    changed = true;
  }
  return changed;
}
