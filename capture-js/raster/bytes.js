/**
 * Encodes a canvas at once. `toBlob` waits for the page to be idle, which can take a second.
 * @param {HTMLCanvasElement} canvas
 * @param {string} [type]
 * @returns {ArrayBuffer} Empty if the canvas is too large for the browser.
 */
export function bytesOf(canvas, type) {
  const text = atob(canvas.toDataURL(type).split(",")[1]);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes.buffer;
}
