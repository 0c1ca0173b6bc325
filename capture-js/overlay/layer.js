// The one layer that outlines and markers are drawn on. It is in the document only while something is on it.
import { STYLES } from "./styles.js";

export const host = document.createElement("proofpin-overlay");
host.setAttribute("data-proofpin", "");

export const layer = document.createElement("div");
layer.popover = "manual";

const shadow = host.attachShadow({ mode: "open" });
const sheet = new CSSStyleSheet();
sheet.replaceSync(STYLES);
shadow.adoptedStyleSheets = [sheet];
shadow.append(layer);

/** Puts the layer above everything, even dialogs and popovers that opened after it. */
export function raise() {
  if (!layer.firstChild) return;
  if (!host.isConnected) document.documentElement.append(host);
  // Moving to the top would take the focus from a marker.
  else if (shadow.activeElement) return;
  layer.style.zoom = `${1 / (document.documentElement.currentCSSZoom ?? 1)}`;
  layer.togglePopover(false);
  layer.togglePopover(true);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 */
export function add(tag, className) {
  const part = layer.appendChild(document.createElement(tag));
  part.className = className;
  if (!host.isConnected) raise();
  return part;
}

/** @param {Element} part */
export function remove(part) {
  part.remove();
  if (!layer.firstChild) host.remove();
}

/**
 * @param {HTMLElement} part
 * @param {import("../protocol.js").Point & Partial<import("../protocol.js").Size>} box
 */
export function place({ style }, { x, y, width, height }) {
  style.translate = `${x}px ${y}px`;
  if (width === undefined) return;
  style.width = `${width}px`;
  style.height = `${height}px`;
}
