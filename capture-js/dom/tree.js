// Walks the tree as it is shown: through shadow roots and same-origin frames. Nodes of other frames fail
// `instanceof`, so nothing here uses it.
import { shadowRootOf } from "../raster/early.js";

/** @typedef {Document | ShadowRoot} Root */

/** @param {Node} node */
export const rootOf = (node) => /** @type {Root} */ (node.getRootNode());

/** @param {Node} node */
export const viewOf = (node) =>
  /** @type {Window & typeof globalThis} */ ((node.ownerDocument ?? /** @type {Document} */ (node)).defaultView);

/** @param {Element} element */
export const styleOf = (element) => viewOf(element).getComputedStyle(element);

/** @param {Element} element */
export const isOurs = (element) => element.hasAttribute("data-proofpin");

/**
 * Returns the shadow root or the readable frame document inside an element.
 * @param {Element} element
 * @returns {Root | undefined}
 */
export const innerRoot = (element) =>
  shadowRootOf(element) ?? /** @type {HTMLIFrameElement} */ (element).contentDocument ?? undefined;

/**
 * Returns the shadow host or frame that holds a root, up to the document `top`.
 * @param {Root} root
 * @param {Document} top
 * @returns {Element | undefined}
 */
export function ownerOf(root, top) {
  if (root === top) return;
  return root.nodeType === Node.DOCUMENT_NODE
    ? (viewOf(root)?.frameElement ?? undefined)
    : /** @type {ShadowRoot} */ (root).host;
}

/**
 * Returns an element and then its ancestors.
 * @param {Element} element
 * @param {Document} top
 */
export function lineage(element, top) {
  const line = [];
  for (let at = /** @type {Element | undefined} */ (element); at; at = at.parentElement ?? ownerOf(rootOf(at), top)) {
    line.push(at);
  }
  return line;
}

/** @param {Element} element */
export function childrenOf(element) {
  const inner = innerRoot(element);
  const body = /** @type {Document | undefined} */ (inner)?.body;
  return [...(body ? [body] : (inner?.children ?? [])), ...element.children].filter((child) => !isOurs(child));
}

/**
 * Returns a root and all the roots inside it.
 * @param {Root} root
 * @returns {Root[]}
 */
export function allRoots(root) {
  const roots = [root];
  const walker = (root.ownerDocument ?? root).createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) {
    const element = /** @type {Element} */ (walker.currentNode);
    const inner = innerRoot(element);
    if (inner && !isOurs(element)) roots.push(...allRoots(inner));
  }
  return roots;
}

/**
 * @param {Root} root
 * @returns {Element | undefined}
 */
export function focusedIn(root) {
  const active = root.activeElement;
  if (!active || active.localName === "body" || isOurs(active)) return;
  const inner = innerRoot(active);
  return (inner && focusedIn(inner)) ?? active;
}

/** @param {Node} node */
export const elementOf = (node) =>
  /** @type {Element} */ (
    node.nodeType === Node.ELEMENT_NODE ? node : (node.parentElement ?? /** @type {ShadowRoot} */ (rootOf(node)).host)
  );

/** What a MutationObserver must watch to hear of every edit. */
export const EDITS = { subtree: true, childList: true, characterData: true, attributes: true };

/** @param {MutationRecord} record */
export function isOurDoing({ attributeName, addedNodes, removedNodes }) {
  const node = /** @type {Element | undefined} */ (addedNodes[0] ?? removedNodes[0]);
  const ours = node?.nodeType === Node.ELEMENT_NODE && isOurs(node) && addedNodes.length + removedNodes.length === 1;
  return ours || !!attributeName?.startsWith("data-proofpin");
}
