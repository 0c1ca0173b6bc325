// Finds words, sentences and blocks of text around a position.
import { flatten, textNodes } from "../dom/text.js";
import { elementOf, rootOf, styleOf, viewOf } from "../dom/tree.js";

/**
 * @typedef {{node: Node, offset: number}} Caret
 * @typedef {"grapheme" | "word" | "sentence" | "block"} Unit
 */

/**
 * @param {Element} element The element at the point.
 * @param {import("../protocol.js").Point} point In the element's own document.
 * @returns {Caret | undefined}
 */
export function caretAt(element, { x, y }) {
  const doc = element.ownerDocument;
  const root = rootOf(element);
  const shadowRoots = root === doc ? [] : [/** @type {ShadowRoot} */ (root)];
  const position = doc.caretPositionFromPoint?.(x, y, { shadowRoots });
  // Safari has only the older call.
  const range = position ? undefined : doc.caretRangeFromPoint?.(x, y);
  const node = position?.offsetNode ?? range?.startContainer;
  if (node?.nodeType === Node.TEXT_NODE) return { node, offset: position?.offset ?? range?.startOffset ?? 0 };
}

/**
 * Returns the text that is selected already, in whichever root it is.
 * @param {import("../dom/tree.js").Root[]} roots
 */
export function selectedIn(roots) {
  for (const root of roots) {
    const shadowRoots = root.ownerDocument ? [/** @type {ShadowRoot} */ (root)] : [];
    const selection = viewOf(root)?.getSelection();
    if (!selection?.rangeCount) continue;
    const found = (shadowRoots.length && selection.getComposedRanges?.({ shadowRoots })[0]) || selection.getRangeAt(0);
    const range = viewOf(root).document.createRange();
    range.setStart(found.startContainer, found.startOffset);
    range.setEnd(found.endContainer, found.endOffset);
    if (range.toString().trim()) return trimmed(range);
  }
}

/**
 * Selecting a paragraph by clicks ends the range in the next one. This pulls both ends in to the text.
 * @param {Range} range
 */
function trimmed(range) {
  const inside = [...textNodes(range.commonAncestorContainer)].filter(
    (node) => node.data.trim() && range.intersectsNode(node) && !(node === range.endContainer && !range.endOffset),
  );
  const [first, last] = [inside[0], inside.at(-1)];
  if (first && first !== range.startContainer) range.setStart(first, 0);
  if (last && last !== range.endContainer) range.setEnd(last, last.length);
  return range;
}

/** @param {Node} node */
export function blockOf(node) {
  let block = elementOf(node);
  while (block.parentElement && /^(inline|contents)$/.test(styleOf(block).display)) block = block.parentElement;
  return rootOf(block) === rootOf(node) ? block : rootOf(node);
}

/**
 * Cuts the text of the block around a node into units, without the space between them.
 * @param {Node} node
 * @param {Unit} unit
 */
function cut(node, unit) {
  const block = blockOf(node);
  const flat = flatten([...textNodes(block, (inner) => blockOf(inner) === block && inner.checkVisibility())]);
  // A line break in the source is only a space on the page, and must not end a sentence.
  const text = flat.text.replace(/\s/g, " ");
  const pieces =
    unit === "block" ? [{ segment: text, index: 0 }] : [...new Intl.Segmenter([], { granularity: unit }).segment(text)];
  const spans = pieces
    .filter(({ segment }) => segment.trim())
    .map(({ segment, index }) => ({ start: index + segment.search(/\S/), end: index + segment.trimEnd().length }));
  return { flat, spans };
}

/**
 * @param {Caret} caret
 * @param {Unit} unit
 */
export function segmentAt({ node, offset }, unit) {
  const { flat, spans } = cut(node, unit);
  const at = flat.indexOf(node, offset);
  const span = spans.findLast(({ start }) => start <= at) ?? spans[0];
  return span && flat.range(span.start, span.end);
}

/**
 * Returns the first unit that ends after a position, or with `back` the last that starts before it.
 * @param {Node} node
 * @param {number} offset
 * @param {Unit} unit
 * @param {boolean} back
 */
function neighbour(node, offset, unit, back) {
  const { flat, spans } = cut(node, unit);
  const at = flat.indexOf(node, offset);
  const span = back ? spans.findLast(({ start }) => start < at) : spans.find(({ end }) => end > at);
  if (span) return flat.range(span.start, span.end);
  const texts = [...textNodes(rootOf(node))];
  if (back) texts.reverse();
  const next = texts
    .slice(texts.indexOf(/** @type {Text} */ (node)) + 1)
    .find((text) => text.data.trim() && elementOf(text).checkVisibility());
  return (
    next && segmentAt({ node: next, offset: back ? next.data.trimEnd().length - 1 : next.data.search(/\S/) }, unit)
  );
}

/**
 * Moves to the next unit. From a longer run, the first step is to its own first or last unit.
 * @param {Range} from
 * @param {Unit} unit
 * @param {boolean} back
 */
export function stepped(from, unit, back) {
  const first = neighbour(from.startContainer, from.startOffset, unit, false);
  const last = neighbour(from.endContainer, from.endOffset, unit, true);
  if (first && first.compareBoundaryPoints(Range.END_TO_END, from) < 0) return back ? last : first;
  return back
    ? neighbour(from.startContainer, from.startOffset, unit, true)
    : neighbour(from.endContainer, from.endOffset, unit, false);
}

/**
 * Moves the end of a range by one unit, and never so far that nothing is left.
 * @param {Range} from
 * @param {Unit} unit
 * @param {boolean} back
 */
export function resized(from, unit, back) {
  let last = neighbour(from.endContainer, from.endOffset, unit, back);
  if (last && back) last = neighbour(last.startContainer, last.startOffset, unit, true);
  if (!last) return from;
  const range = from.cloneRange();
  range.setEnd(last.endContainer, last.endOffset);
  return range.collapsed ? from : range;
}
