// The frame on show. The server's HTML is the model: marks and pins are read from their elements.
import { all, one } from "../dom.js";

/** @typedef {import("./shape.js").Shape} Shape */
/** @typedef {import("./shape.js").Spot} Spot */

/**
 * @typedef {object} Item A mark, or with no colour a pin.
 * @property {string} id
 * @property {Shape} shape
 * @property {string} [colour]
 * @property {boolean} [fixed] A pin that was sent stays where it is.
 */

export const dialog = /** @type {HTMLDialogElement} */ (one("#viewer"));

/** @type {HTMLElement} */
const nothing = document.createElement("div");

export const scene = { frame: "", width: 1, height: 1, stroke: "", maxSpots: 0, canvas: nothing, sheet: nothing };

export function readScene() {
  const { viewing = "", pixelWidth, pixelHeight, stroke = "", maxSpots } = one("[data-viewing]", dialog).dataset;
  Object.assign(scene, { frame: viewing, width: Number(pixelWidth), height: Number(pixelHeight), stroke });
  Object.assign(scene, { maxSpots: Number(maxSpots), canvas: one("#canvas"), sheet: one(".layers", dialog) });
}

/** @type {WeakMap<Element, {json: string, shape: Shape}>} */
const parsed = new WeakMap();

/**
 * @param {HTMLElement} element
 * @returns {Item}
 */
export function itemOf(element) {
  const { mark, spot, colour, sent, shape: json = "" } = element.dataset;
  let known = parsed.get(element);
  if (known?.json !== json) {
    known = { json, shape: JSON.parse(json) };
    parsed.set(element, known);
  }
  return { id: mark ?? spot ?? "", shape: known.shape, colour, fixed: sent !== undefined };
}

/** Lists the marks from the bottom up, and then the pins. */
export const items = () => all("[data-mark], [data-spot]", scene.sheet).map(itemOf);

/** @param {Item} item */
export const elementOf = ({ id, colour }) =>
  document.getElementById(colour ? `mark-${scene.frame}-${id}` : `spot-${id}`);

/**
 * Puts an element of the picture's top layer at a spot.
 * @param {string} className
 * @param {Spot} spot
 */
export function placeOnSheet(className, { x, y }) {
  const element = Object.assign(document.createElement("span"), { className });
  Object.assign(element.style, { left: `${x * 100}%`, top: `${y * 100}%` });
  return scene.sheet.appendChild(element);
}

/** @param {string} className */
export function clearFromSheet(className) {
  for (const element of all(`:scope > .${className}`, scene.sheet)) element.remove();
}

/** @param {string} text */
export function hint(text) {
  one("#viewer-hint").textContent = text;
}
