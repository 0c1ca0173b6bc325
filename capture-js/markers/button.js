import { add } from "../overlay/layer.js";

export const addMarkerButton = () => Object.assign(add("button", "marker"), { type: "button" });

/**
 * @param {HTMLButtonElement} button
 * @param {import("../protocol.js").Marker} marker
 * @param {string} label It has `{number}` in it.
 */
export function labelMarkerButton(button, { number, sent }, label) {
  button.classList.toggle("sent", sent);
  button.textContent = button.dataset.proofpinMarker = `${number}`;
  button.ariaLabel = label.replace("{number}", `${number}`);
}
