// Geometry in fractions of the picture. review/shape.go has the same types.
import { clamp } from "../dom.js";

/** @typedef {{x: number, y: number}} Spot */
/** @typedef {{kind: string, spots: Spot[]}} Shape */
/** @typedef {{width: number, height: number}} Size */

/** @param {number} fraction */
const tidy = (fraction) => Math.round(clamp(fraction, 0, 1) * 1e6) / 1e6;

/** @param {Spot} spot */
export const inside = ({ x, y }) => ({ x: tidy(x), y: tidy(y) });

/**
 * Returns the corners of the box around a shape, clockwise from the top left.
 * @param {Shape} shape
 */
export function corners({ spots }) {
  const [xs, ys] = [spots.map(({ x }) => x), spots.map(({ y }) => y)];
  const [left, top, right, bottom] = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  return [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];
}

/** @param {Shape} shape */
function line(shape) {
  if (shape.kind !== "rectangle") return shape.spots;
  const box = corners(shape);
  return [...box, box[0]];
}

/**
 * @param {Shape} shape
 * @param {Size} size
 */
export const outline = (shape, { width, height }) =>
  `M${line(shape).map(({ x, y }) => `${(x * width).toFixed(2)},${(y * height).toFixed(2)}`)}`;

/**
 * The spots by which a shape is resized.
 * @param {Shape} shape
 */
export const handles = (shape) => (shape.kind === "arrow" ? shape.spots : corners(shape));

/**
 * Moves a shape as far as it can go without leaving the picture.
 * @param {Shape} shape
 * @param {Spot} by
 */
export function moved(shape, by) {
  const [from, , to] = corners(shape);
  const [dx, dy] = [clamp(by.x, -from.x, 1 - to.x), clamp(by.y, -from.y, 1 - to.y)];
  return { ...shape, spots: shape.spots.map(({ x, y }) => inside({ x: x + dx, y: y + dy })) };
}

/**
 * @param {Shape} shape
 * @param {number} handle
 * @param {Spot} by How far that handle goes.
 */
export function resized(shape, handle, by) {
  const grips = handles(shape);
  const [grip, fixed] = [grips[handle], grips[(handle + grips.length / 2) % grips.length]];
  const target = inside({ x: grip.x + by.x, y: grip.y + by.y });
  if (shape.kind === "arrow") return { ...shape, spots: handle ? [fixed, target] : [target, fixed] };
  if (shape.kind === "rectangle") return { ...shape, spots: [fixed, target] };
  /** @type {(spot: Spot, axis: "x" | "y") => number} */
  const stretch = (spot, axis) =>
    fixed[axis] + ((spot[axis] - fixed[axis]) * (target[axis] - fixed[axis])) / (grip[axis] - fixed[axis] || 1);
  return { ...shape, spots: shape.spots.map((spot) => inside({ x: stretch(spot, "x"), y: stretch(spot, "y") })) };
}

/** @type {(a: Spot, b: Spot, size: Size) => number} In pixels of that size. */
export const distance = (a, b, { width, height }) => Math.hypot((a.x - b.x) * width, (a.y - b.y) * height);

/**
 * Whether a shape's line passes within some pixels of a spot.
 * @param {Shape} shape
 * @param {Spot} spot
 * @param {Size} size
 * @param {number} reach
 */
export function touches(shape, spot, size, reach) {
  return line(shape).some((to, index, spots) => {
    const from = spots[index - 1] ?? to;
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const dot = (spot.x - from.x) * dx * size.width ** 2 + (spot.y - from.y) * dy * size.height ** 2;
    const along = clamp(dot / (distance(from, to, size) ** 2 || 1), 0, 1);
    return distance(spot, { x: from.x + along * dx, y: from.y + along * dy }, size) <= reach;
  });
}

/**
 * @param {Shape} shape
 * @param {Spot} spot
 */
export function surrounds(shape, { x, y }) {
  const [from, , to] = corners(shape);
  return x >= from.x && x <= to.x && y >= from.y && y <= to.y;
}
