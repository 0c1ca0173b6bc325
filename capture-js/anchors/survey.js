// Reads a page once, however many notes ask about it.
import { Content } from "./content.js";
import { hash, mix } from "./hashes.js";
import { attributesOf, keyOf, traitsOf } from "./traits.js";

/** @typedef {import("./content.js").Span} Span */

/**
 * @template {WeakKey} Key
 * @template Value
 * @param {(key: Key) => Value} work
 * @returns {(key: Key) => Value}
 */
function once(work) {
  const known = new Map();
  return (key) => (known.has(key) ? known : known.set(key, work(key))).get(key);
}

/** A survey is good until the page next changes. */
export class Survey {
  content = once((/** @type {import("../dom/tree.js").Root} */ root) => new Content(root));
  traits = once(traitsOf);
}

/**
 * Equal for twins: elements of one tag that differ at most in their classes, their wrappers and where they are.
 * @param {Span} span
 * @param {Content} content
 */
export function identityOf(span, content) {
  const { element, start, end } = span;
  span.identity ??= attributesOf(element).reduce(mix, hash(keyOf(element), content.hash(start, end)));
  return span.identity;
}

/**
 * Returns the elements with a tag and an identity.
 * @param {Content} content
 * @param {string} tag
 * @param {number} identity
 * @param {number} text The hash of their leaves, which rules most elements out without reading them.
 */
export const twinsIn = (content, tag, identity, text) =>
  (content.byTag.get(tag) ?? []).filter(
    (span) => content.hash(span.start, span.end) === text && identityOf(span, content) === identity,
  );

/**
 * Twins that only wrap one another count as one.
 * @param {Span[]} twins
 */
export const countOf = (twins) => twins.filter(({ start }, index) => start !== twins[index - 1]?.start).length;

/**
 * Counts the twins that come before an element.
 * @param {Span} span
 * @param {Span[]} twins
 */
export const turnOf = (span, twins) => countOf(twins.filter(({ start }) => start < span.start));
