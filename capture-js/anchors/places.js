// Where an element is, told by the content around it.
import { mix, short } from "./hashes.js";
import { identityOf } from "./survey.js";

/**
 * @typedef {import("./content.js").Content} Content
 * @typedef {import("./content.js").Span} Span
 */

/** How many leaves on each side of an element are remembered. */
export const REACH = 10;
const MOST_BLOCKS = 4;

/**
 * Returns the leaves before and after an element, nearest first.
 * @param {Span} span
 * @param {Content} content
 */
export const sidesOf = ({ start, end }, { leaves }) => [
  Array.from({ length: REACH }, (_, step) => leaves[start - 1 - step] ?? 0),
  Array.from({ length: REACH }, (_, step) => leaves[end + step] ?? 0),
];

/**
 * Returns the nearest ancestors that add content: the cell, the row, the table.
 * @param {Span} span
 */
function blocksOf(span) {
  const blocks = [];
  for (let at = span; at.parent && blocks.length < MOST_BLOCKS; at = at.parent) {
    if (at.parent.end - at.parent.start > at.end - at.start) blocks.push(at.parent);
  }
  return blocks;
}

/**
 * Hashes each block with the element's position in it. These stay the same when a block moves as a whole.
 * @param {Span} span
 * @param {Content} content
 */
export const seatsOf = (span, content) =>
  blocksOf(span).map(({ start, end }) => short(mix(content.hash(start, end), span.start - start)));

/**
 * Hashes each block whatever the order in it. These stay the same when the element moves within its block.
 * @param {Span} span
 * @param {Content} content
 */
export const bagsOf = (span, content) => blocksOf(span).map(content.bag);

/**
 * Hashes the size of each block with the element's position in it. These stay the same when text is reworded.
 * @param {Span} span
 */
export const layoutOf = (span) => blocksOf(span).map(({ start, end }) => short(mix(end - start, span.start - start)));

/**
 * The first leaf of a block is its title more often than not.
 * @param {Span} span
 * @param {Content} content
 */
export const titlesOf = (span, content) => blocksOf(span).map(({ start }) => content.leaves[start]);

/**
 * Hashes an element with what comes just before it, and with what comes just after.
 * @param {Span} span
 * @param {Content} content
 */
export const edgesOf = ({ start, end }, content) =>
  [content.hash(start - 2, end), ~content.hash(start, end + 2)].map(short);

/**
 * Hashes what comes just before an element, and what comes just after. These stay the same when it is rewritten.
 * @param {Span} span
 * @param {Content} content
 */
export const flanksOf = ({ start, end }, content) =>
  [content.hash(start - 2, start) + 1, content.hash(end, end + 2) + 2].map(short);

/**
 * Hashes an element with all that is remembered around it.
 * @param {Span} span
 * @param {Content} content
 */
export const placeOf = (span, content) =>
  mix(content.hash(span.start - REACH, span.end + REACH), identityOf(span, content));
