/**
 * A short name for a text, which keeps its secrets.
 * @param {string} text
 */
export function digest(text) {
  let sum = text.length;
  for (let index = 0; index < text.length; index++) sum = (Math.imul(sum, 65599) + text.charCodeAt(index)) | 0;
  return (sum >>> 0).toString(36);
}
