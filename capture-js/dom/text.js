export const UNWRITTEN = /^(script|style|noscript|template|head|textarea)$/;

/** @param {string} text */
export const squeeze = (text) => text.replace(/\s+/g, " ").trim();

/**
 * Cuts text to a length without splitting a character.
 * @param {string} text
 * @param {number} limit
 */
export const shorten = (text, limit) =>
  text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "")}…`;

/**
 * Yields the text nodes that are part of the page's wording, in order.
 * @param {Node} node
 * @param {(element: Element) => boolean} [enter] Says which elements to look into.
 * @returns {Generator<Text>}
 */
export function* textNodes(node, enter) {
  if (node.nodeType === Node.TEXT_NODE) return yield/** @type {Text} */ (node);
  // No recursion: each text would pass through a generator for every ancestor.
  for (let at = /** @type {Node | null} */ (node.firstChild); at;) {
    const element = /** @type {Element} */ (at);
    if (at.nodeType === Node.TEXT_NODE) yield/** @type {Text} */ (at);
    else if (at.firstChild && !UNWRITTEN.test(element.localName) && (!enter || enter(element))) {
      at = at.firstChild;
      continue;
    }
    while (at && at !== node && !at.nextSibling) at = at.parentNode;
    at = at === node ? null : (at?.nextSibling ?? null);
  }
}

/**
 * Returns the start of a node's text. It reads no further than it must, and needs no layout.
 * @param {Node} node
 * @param {number} limit
 */
export function textOf(node, limit) {
  let text = "";
  for (const { data } of textNodes(node)) {
    const words = squeeze(data.slice(0, 8 * limit));
    if (words) text += text ? ` ${words}` : words;
    if (text.length >= limit) break;
  }
  return text.slice(0, limit).replace(/[\ud800-\udbff]$/, "");
}

/**
 * Joins text nodes into one string, and converts between places in the two.
 * @param {Text[]} nodes
 */
export function flatten(nodes) {
  let text = "";
  const starts = nodes.map((node) => {
    text += node.data;
    return text.length - node.length;
  });
  return {
    text,
    /**
     * @param {Node} node
     * @param {number} offset
     */
    indexOf: (node, offset) => (starts[nodes.indexOf(/** @type {Text} */ (node))] ?? 0) + offset,
    /**
     * @param {number} start
     * @param {number} end
     */
    range(start, end) {
      const first = starts.findLastIndex((at) => at <= start);
      const last = starts.findLastIndex((at) => at < end);
      const range = nodes[first].ownerDocument.createRange();
      range.setStart(nodes[first], start - starts[first]);
      range.setEnd(nodes[last], end - starts[last]);
      return range;
    },
  };
}

/**
 * Whether an element has words of its own, beside those of its children.
 * @param {Element} element
 */
export const hasOwnText = (element) =>
  [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim());
