import { withoutSecrets } from "../context/secrets.js";
import { selectorOf } from "../context/selector.js";
import { linesOf, rounded } from "../dom/geometry.js";
import { flatten, textNodes } from "../dom/text.js";
import { elementOf, rootOf, styleOf } from "../dom/tree.js";

/** @typedef {import("../protocol.js").Passage} Passage */

const CONTEXT = 48;

/**
 * @param {Range} range It starts and ends in text nodes.
 * @param {string} quote
 * @param {Document} top
 * @returns {Passage}
 */
export function passageOf(range, quote, top) {
  const { startContainer, startOffset, endContainer, endOffset } = range;
  const around = elementOf(range.commonAncestorContainer).parentElement ?? rootOf(startContainer);
  const flat = flatten([...textNodes(around)]);
  const start = flat.indexOf(startContainer, startOffset);
  const end = flat.indexOf(endContainer, endOffset);
  /**
   * @param {Node} node
   * @param {number} offset
   */
  const boundary = (node, offset) => ({
    selector: selectorOf(elementOf(node), top),
    node: [...(node.parentNode?.childNodes ?? [])].indexOf(/** @type {ChildNode} */ (node)),
    offset,
  });
  /** @param {string} text */
  const letters = (text) => [...withoutSecrets(text).replace(/\s+/g, " ")];
  return {
    quote,
    prefix: letters(flat.text.slice(Math.max(0, start - 20 * CONTEXT), start))
      .slice(-CONTEXT)
      .join(""),
    suffix: letters(flat.text.slice(end, end + 20 * CONTEXT))
      .slice(0, CONTEXT)
      .join(""),
    start: boundary(startContainer, startOffset),
    end: boundary(endContainer, endOffset),
    rects: linesOf(range, top).map(rounded),
  };
}

/**
 * Finds a quote inside a node. Of several places, the one whose surroundings agree best wins; a tie gives nothing.
 * @param {Node} scope
 * @param {Passage} passage
 * @param {number} [needed] How many characters of the surroundings must agree.
 */
export function findPassage(scope, { quote, prefix, suffix }, needed = 0) {
  // The quote is text as it was shown, so its spacing and capitals may differ from the DOM's.
  const flat = flatten([
    ...textNodes(scope, (element) => element.checkVisibility() || styleOf(element).display === "contents"),
  ]);
  const text = bare(flat.text);
  const [wanted, before, after] = [quote, prefix, suffix].map(bare);
  const places = [];
  for (let at = text.indexOf(wanted); wanted && at >= 0; at = text.indexOf(wanted, at + 1)) {
    let [left, right] = [0, 0];
    while (left < before.length && text[at - left - 1] === before.at(-left - 1)) left++;
    while (right < after.length && text[at + wanted.length + right] === after[right]) right++;
    places.push({ at, agreed: left + right });
  }
  const [best, second] = places.sort((a, b) => b.agreed - a.agreed);
  if (!best || best.agreed < needed || best.agreed === second?.agreed) return;
  return flat.range(unbare(flat.text, best.at), unbare(flat.text, best.at + wanted.length - 1) + 1);
}

/**
 * Drops spaces and capitals. "İ" is the one letter that grows when it is made small.
 * @param {string} text
 */
const bare = (text) => text.replace(/\s/g, "").replaceAll("İ", "i").toLowerCase();

/**
 * Turns an index into `bare(text)` into one into `text`.
 * @param {string} text
 * @param {number} index
 */
function unbare(text, index) {
  let left = index;
  for (const word of text.matchAll(/\S+/g)) {
    if (left < word[0].length) return word.index + left;
    left -= word[0].length;
  }
  return text.length - 1;
}
