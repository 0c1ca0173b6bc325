/** @type {Record<string, import("../protocol.js").Mode | undefined>} */
export const MODE_KEYS = { e: "element", t: "text", r: "region" };

/**
 * Returns the letter of a Proofpin shortcut. They all take Alt, because plain letters belong to the app.
 * @param {KeyboardEvent} event
 */
export function shortcutOf(event) {
  if (event.type !== "keydown" || !event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const plain = /^[a-z]$/i.test(event.key);
  // On a Mac, Option with a letter types an accent or a symbol, which a text field must still get.
  const field = /** @type {Element} */ (event.composedPath()[0]);
  if (!plain && /^Mac/.test(navigator.platform) && field.matches?.(":read-write")) return;
  const letter = (plain ? event.key : event.code.replace("Key", "")).toLowerCase();
  return /^[etru]$/.test(letter) ? letter : undefined;
}
