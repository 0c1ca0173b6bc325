/**
 * Returns a colour of any colour space as a control holds it, and nothing for any other value.
 * @param {string} color
 * @param {(color: string) => string | undefined} compute Gives what a colour computes to in the page.
 */
export function hexOf(color, compute) {
  if (!CSS.supports("color", color) || /currentcolor/i.test(color)) return;
  const channels = compute(`color(from ${color} srgb r g b / alpha)`)?.match(/-?[\d.]+(e-?\d+)?/g);
  const bytes = channels?.map((channel) => Math.round(255 * Math.min(1, Math.max(0, Number(channel)))));
  if (bytes?.[3] === 255) bytes.pop();
  return bytes && `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}
