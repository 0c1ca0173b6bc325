// Hashes keep a locator small, and keep the page's words, addresses and secrets out of it.

const DIGITS = 4;

/** Lists hold short hashes. What is looked for in a whole page keeps its full length. */
const SHORT = 36 ** DIGITS;

/**
 * FNV-1a, blind to white space.
 * @param {string} text
 */
export function hash(text, sum = 0x811c9dc5) {
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > 32) sum = Math.imul(sum ^ code, 0x1000193);
  }
  return mix(sum, 0);
}

/**
 * @param {number} first
 * @param {number} second
 */
export function mix(first, second) {
  const sum = Math.imul(first ^ (first >>> 15), 0x85ebca6b) + second;
  return Math.imul(sum ^ (sum >>> 13), 0xc2b2ae35) >> 1;
}

/** @param {number} sum */
export const short = (sum) => (sum >>> 0) % SHORT;

/** @param {string} text */
export const shortHash = (text) => short(hash(text));

/** @param {number[]} shorts */
export const pack = (shorts) => shorts.map((each) => each.toString(36).padStart(DIGITS, "0")).join("");

/** @param {string} packed */
export const unpack = (packed) => (packed.match(/.{4}/g) ?? []).map((each) => Number.parseInt(each, 36));

/**
 * Returns the share of their items that two lists have in common, from 0 to 1.
 * @param {number[]} a
 * @param {number[]} b
 */
export const likeness = (a, b) => (a.length + b.length ? (2 * inCommon(a, b)) / (a.length + b.length) : 1);

/**
 * @param {number[]} a
 * @param {number[]} b
 */
export function inCommon(a, b) {
  const left = [...b];
  let shared = 0;
  for (const item of a) {
    const at = left.indexOf(item);
    if (at < 0) continue;
    left[at] = -1;
    shared++;
  }
  return shared;
}
