// Zoom and pan. Positions here are CSS pixels within the canvas.
import { clamp, one } from "../dom.js";
import { dialog, scene } from "./scene.js";

const MARGIN = 16;

let room = { width: 0, height: 0 };
let [scale, fitting, left, top] = [1, 1, 0, 0];

/** The size of the picture on screen. */
export const shownSize = () => ({
  width: Math.max(1, Math.round(scene.width * scale)),
  height: Math.max(1, Math.round(scene.height * scale)),
});

export const isZoomed = () => scale > fitting;

/** @type {(start: number, length: number, space: number) => number} Centres what fits, and keeps the rest in view. */
const confine = (start, length, space) =>
  length <= space - 2 * MARGIN ? (space - length) / 2 : clamp(start, space - length - MARGIN, MARGIN);

/** @type {(dx: number, dy: number) => void} */
export function pan(dx, dy) {
  const { width, height } = shownSize();
  [left, top] = [confine(left + dx, width, room.width), confine(top + dy, height, room.height)];
  scene.sheet.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
}

/**
 * @param {number} factor
 * @param {{clientX: number, clientY: number}} [around] What stays in place. It is the middle unless given.
 */
export function zoom(factor, around) {
  const box = scene.canvas.getBoundingClientRect();
  const [x, y] = around ? [around.clientX - box.left, around.clientY - box.top] : [room.width / 2, room.height / 2];
  const next = clamp(scale * factor, fitting, Math.max(4, 2000 / Math.max(scene.width, scene.height)));
  const growth = next / scale - 1;
  scale = next;
  const { width, height } = shownSize();
  Object.assign(scene.sheet.style, { width: `${width}px`, height: `${height}px` });
  one("[data-zoom]", dialog).textContent = `${Math.round(scale * 100)}%`;
  pan((left - x) * growth, (top - y) * growth);
}

export const fit = () => zoom(0);

function measure() {
  const wasZoomed = isZoomed();
  room = { width: scene.canvas.clientWidth, height: scene.canvas.clientHeight };
  fitting = clamp(
    Math.min((room.width - 2 * MARGIN) / scene.width, (room.height - 2 * MARGIN) / scene.height),
    1e-4,
    1,
  );
  zoom(wasZoomed ? 1 : 0);
}

const resizes = new ResizeObserver(() => scene.canvas.isConnected && measure());

export function resetCamera() {
  scale = fitting;
  scene.sheet.dataset.placed = "";
  measure();
  resizes.disconnect();
  resizes.observe(scene.canvas);
}

/** @param {{clientX: number, clientY: number}} point */
export function spotAt({ clientX, clientY }) {
  const box = scene.sheet.getBoundingClientRect();
  return { x: (clientX - box.left) / box.width, y: (clientY - box.top) / box.height };
}

export function middleSpot() {
  const { width, height } = shownSize();
  return { x: (room.width / 2 - left) / width, y: (room.height / 2 - top) / height };
}

/** @param {import("./shape.js").Spot} spot */
export function bringIntoView(spot) {
  const { width, height } = shownSize();
  const [x, y, edge] = [left + spot.x * width, top + spot.y * height, 3 * MARGIN];
  pan(clamp(x, edge, room.width - edge) - x, clamp(y, edge, room.height - edge) - y);
}
