// Draws the markup of a Send onto its pictures. The server says what the agent may see, and checks it again on Send.

import { bytesOf } from "../../../capture-js/raster/bytes.js";
import { hear, one } from "../dom.js";
import { inTask, postTo } from "../server.js";
import { isSaving, saved } from "./saving.js";

/**
 * @typedef {object} Order See handlers/mark.go.
 * @property {string} field
 * @property {string} image
 * @property {string} overlay
 * @property {import("./shape.js").Size} size
 * @property {number} limit
 */

/**
 * @param {string} src
 * @returns {Promise<HTMLImageElement>}
 */
const loadImage = (src) =>
  new Promise((resolve, reject) => {
    const image = Object.assign(new Image(), { src, onload: () => resolve(image), onerror: reject });
  });

/** @type {(canvas: HTMLCanvasElement, type: string) => Blob} */
const encode = (canvas, type) => new Blob([bytesOf(canvas, type)], { type });

/** @param {Order} order */
async function copyOf({ image, overlay, size, limit }) {
  const layers = await Promise.all([image, `data:image/svg+xml,${encodeURIComponent(overlay)}`].map(loadImage));
  const canvas = Object.assign(document.createElement("canvas"), size);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) return undefined;
  for (const layer of layers) context.drawImage(layer, 0, 0, size.width, size.height);
  let copy = encode(canvas, "image/png");
  // A photo can be many times larger as a PNG.
  if (copy.size > limit) copy = encode(canvas, "image/jpeg");
  // A phone encodes nothing if the canvas is too large for it. The original goes then, and the message says so.
  return copy.size > 0 && copy.size <= limit ? copy : undefined;
}

// A form that is read while changes are being saved names versions that those changes replace.
let readTooEarly = false;
hear(document, "htmx:config:request", () => {
  readTooEarly = isSaving();
});

/**
 * @param {HTMLFormElement} form
 * @param {FormData} body
 */
export async function flatten(form, body) {
  const outdated = readTooEarly || isSaving();
  await saved();
  for (const name of outdated ? ["frame", "note"] : []) {
    body.delete(name);
    for (const value of new FormData(form).getAll(name)) body.append(name, value);
  }
  if (form.id === "viewer-send") body.set("session", new FormData(one("#composer")).get("session") ?? "");

  const fields = [...body].filter(([name]) => ["session", "intent", "note", "frame"].includes(name));
  const response = await postTo(inTask("/sheets"), new URLSearchParams(/** @type {string[][]} */ (fields)));
  if (response.status >= 500) throw new Error("no sheets");
  // The Send is refused for the same reason and says why, unless it is a retry of one that arrived.
  if (!response.ok) return;
  for (const order of /** @type {Order[]} */ (await response.json())) {
    const copy = await copyOf(order);
    if (copy) body.append(order.field, copy);
  }
}
