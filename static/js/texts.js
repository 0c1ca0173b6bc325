import { one } from "./dom.js";

/** @type {Record<string, string>} */
const texts = JSON.parse(one("#texts").textContent);

/**
 * Returns a text from the [js] tables of the catalogues.
 * @param {string} key
 * @param {Record<string, string | number>} [values] What fills each `{placeholder}`.
 */
export function t(key, values = {}) {
  return texts[key].replace(/{(\w+)}/g, (placeholder, name) => String(values[name] ?? placeholder));
}
