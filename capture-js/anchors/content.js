// A root's content as one row of leaves: runs of text, and empty elements such as images and fields. Wrapping and
// restyling leave the row as it is, and any stretch of it is hashed in constant time.
import { UNWRITTEN } from "../dom/text.js";
import { hash, mix, short } from "./hashes.js";
import { attributesOf } from "./traits.js";

/**
 * @typedef {object} Span An element, and the leaves that it holds.
 * @property {Element} element
 * @property {string} tag
 * @property {Span} [parent]
 * @property {number} start
 * @property {number} end
 * @property {number} [identity]
 */

const BASE = 0x1000193;

export class Content {
  /** @type {number[]} */
  leaves = [];
  /** @type {Map<string, Span[]>} In the document's order. */
  byTag = new Map();

  #ordered = [0];
  #unordered = [0];
  #powers = [1];
  /** @type {Map<number, number>} */
  #counts = new Map();

  /** @param {import("../dom/tree.js").Root} root */
  constructor(root) {
    this.#read(root);
  }

  /**
   * @param {Node} node
   * @param {Span} [parent]
   */
  #read(node, parent) {
    for (let child = node.firstChild; child; child = child.nextSibling) {
      const type = child.nodeType;
      if (type === Node.TEXT_NODE) {
        const { data } = /** @type {Text} */ (child);
        if (data.trim()) this.#add(hash(data));
      }
      if (type !== Node.ELEMENT_NODE) continue;
      const element = /** @type {Element} */ (child);
      const tag = element.localName;
      const unwritten = UNWRITTEN.test(tag);
      if ((unwritten && tag !== "textarea") || tag.startsWith("proofpin-")) continue;
      const span = { element, tag, parent, start: this.leaves.length, end: 0, identity: undefined };
      if (!this.byTag.get(tag)?.push(span)) this.byTag.set(tag, [span]);
      if (!unwritten) this.#read(element, span);
      if (span.start === this.leaves.length) this.#add(attributesOf(element).reduce(mix, hash(tag)));
      span.end = this.leaves.length;
    }
  }

  /** @param {number} sum */
  #add(sum) {
    const leaf = short(sum);
    const last = this.leaves.push(leaf) - 1;
    this.#counts.set(leaf, (this.#counts.get(leaf) ?? 0) + 1);
    this.#ordered.push((Math.imul(this.#ordered[last], BASE) + sum) >> 0);
    this.#unordered.push((this.#unordered[last] + sum) >> 0);
    this.#powers.push(Math.imul(this.#powers[last], BASE));
  }

  /**
   * Hashes a stretch of leaves, which may reach past either end.
   * @param {number} from
   * @param {number} to
   */
  hash(from, to) {
    const start = Math.max(from, 0);
    const end = Math.min(to, this.leaves.length);
    return (this.#ordered[end] - Math.imul(this.#ordered[start], this.#powers[end - start])) >> 0;
  }

  /**
   * Hashes an element's leaves, whatever their order.
   * @param {Span} span
   */
  bag = ({ start, end }) => short(this.#unordered[end] - this.#unordered[start]);

  /**
   * How much a leaf says about a place: 1 if the page has it once, and less the more often it does.
   * @param {number} leaf
   */
  rarity = (leaf) => 1 / Math.sqrt(this.#counts.get(leaf) ?? 1);
}
