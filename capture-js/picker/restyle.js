// The styles that the picker lays over the page, such as its cursor.
import { viewOf } from "../dom/tree.js";

/** @typedef {import("../dom/tree.js").Root} Root */

/** @type {Set<CSSStyleSheet>} */
const adopted = new Set();

/**
 * Reads the page as it is without the sheets that `adopt` added.
 * @template T
 * @param {() => T} read
 */
export function unstyled(read) {
  for (const sheet of adopted) sheet.disabled = true;
  try {
    return read();
  } finally {
    for (const sheet of adopted) sheet.disabled = false;
  }
}

/**
 * Adds a style sheet to each root.
 * @param {Root[]} roots
 * @param {string} css
 * @returns {() => void} Takes it away.
 */
export function adopt(roots, css) {
  /** @type {Map<Window, CSSStyleSheet>} A sheet can be adopted only in the window that made it. */
  const sheets = new Map();
  for (const root of roots) {
    const view = viewOf(root);
    if (!view) continue;
    if (!sheets.has(view)) sheets.set(view, new view.CSSStyleSheet()).get(view)?.replaceSync(css);
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, /** @type {CSSStyleSheet} */ (sheets.get(view))];
  }
  for (const sheet of sheets.values()) adopted.add(sheet);
  return () => {
    for (const sheet of sheets.values()) adopted.delete(sheet);
    for (const root of roots) {
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((sheet) => sheet !== sheets.get(viewOf(root)));
    }
  };
}
