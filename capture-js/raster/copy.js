// Plans the copy of the page: what matters to the region in full, and empty boxes of the right size for the rest.

import { isOurs } from "../dom/tree.js";
import { placeItems, thinOut } from "./crowds.js";
import { boxOf, isElement, matches, renderedChildren, SVG, styleOf } from "./dom.js";
import { shadowRootOf } from "./early.js";
import { collapsedMargin, holdLayout, isUnscaled, pinSize, sitsInFlow } from "./sizes.js";

/**
 * @typedef {object} Copy
 * @property {Element} element
 * @property {CSSStyleDeclaration} style The element's computed style.
 * @property {string} tag
 * @property {(Copy | string)[]} children
 * @property {Record<string, string | null>} attributes They replace the element's own; null removes one.
 * @property {Record<string, string | number>} pins Declarations that win over the page's rules.
 * @property {Record<string, Record<string, string | number>>} pseudos The pins of its pseudo-elements.
 * @property {boolean} computed The page's rules cannot style it, so it carries its computed style.
 * @property {boolean} [hollow] It only takes up room.
 * @property {boolean} [cut] Something inside it is hollow.
 * @property {string} [markup] Written after its children.
 *
 * @typedef {object} Plan
 * @property {Copy} root
 * @property {Set<Element>} needed
 * @property {Copy[]} topLayer Modal dialogs and popovers, which no ancestor clips or covers.
 * @property {Copy[]} symbols The icons that are used, out of sprites that may hold thousands.
 * @property {Map<Element, Copy>} copies
 * @property {ShadowRoot[]} shadowRoots
 */

const UNSEEN = /^(head|script|style|link|meta|template|noscript|source|track|symbol)$/;
const SHAPE = /^(g|path|line|rect|circle|ellipse|polygon|polyline|text|use|image)$/;
const OPAQUE = /^(canvas|video|audio|iframe|frame|object|embed|img|textarea)$/;

/**
 * @param {import("./job.js").Job} job
 * @param {Set<Element>} needed
 * @param {boolean} allComputed
 * @returns {Plan}
 */
export function planCopy(job, needed, allComputed) {
  /** @type {Omit<Plan, "root">} */
  const plan = { needed, topLayer: [], symbols: [], copies: new Map(), shadowRoots: [] };

  /** @param {Element} element @param {boolean} inherited */
  function start(element, inherited) {
    const shadowRoot = shadowRootOf(element);
    if (shadowRoot) plan.shadowRoots.push(shadowRoot);
    const tag = element.localName;
    const computed = inherited || !!shadowRoot;
    /** @type {Copy} */
    const copy = {
      element,
      style: styleOf(element),
      tag,
      children: [],
      attributes: {},
      pins: {},
      pseudos: {},
      computed,
    };
    plan.copies.set(element, copy);
    return copy;
  }

  /** @param {Copy} copy @param {boolean} whole */
  function fill(copy, whole) {
    const { element, style, tag, children } = copy;
    const { display } = style;
    const isSvg = element.namespaceURI === SVG;
    if (tag === "use") addSymbol(element);
    if (OPAQUE.test(tag) || (display === "none" && !isSvg)) return copy;
    // In columns and on a shared baseline, what is inside one box places the others.
    const uncut =
      whole ||
      isSvg ||
      /^(select|math)$/.test(tag) ||
      style.columnCount + style.columnWidth !== "autoauto" ||
      style.alignItems.includes("baseline");
    /** @type {Element[]} */
    let outside = [];
    const flush = () => {
      if (outside.length) standIn(copy, outside);
      outside = [];
    };
    const few = uncut ? undefined : thinOut(copy, needed);
    for (const node of few ?? renderedChildren(element)) {
      if (isElement(node)) {
        if (UNSEEN.test(node.localName) || isOurs(node) || (isSvg && isStrayShape(node))) continue;
        if (needed.has(node) && isOnTop(node)) {
          const layer = start(node, true);
          plan.topLayer.push(layer);
          fill(layer, false);
        } else if (uncut || needed.has(node)) {
          flush();
          children.push(fill(start(node, copy.computed), uncut));
        } else outside.push(node);
      } else if (node.nodeType === 3) {
        const text = /** @type {string} */ (node.nodeValue);
        // Space next to a block is not drawn, which lets a run of blocks continue.
        const last = outside.at(-1);
        if (last && !text.trim() && style.whiteSpace === "normal" && isBlock(last)) continue;
        flush();
        children.push(text);
      }
    }
    flush();
    if (whole) return copy;
    if (display === "table-row") pinSize(copy, "height");
    if (display === "table-cell") pinSize(copy, "width");
    copy.cut = !!few || children.some((child) => typeof child !== "string" && (child.hollow || child.cut));
    if (few) placeItems(copy);
    else if (copy.cut) holdLayout(copy);
    return copy;
  }

  /** Shapes take up no room, so those outside the region need no stand-in. @param {Element} element */
  function isStrayShape(element) {
    if (!SHAPE.test(element.localName) || element.closest("defs,symbol,clipPath,mask,pattern,marker")) return false;
    return !job.isNear(element);
  }

  /** @param {Element} use */
  function addSymbol(use) {
    const id = /** @type {SVGUseElement} */ (use).href?.baseVal.slice(1);
    const symbol = /** @type {Document} */ (use.getRootNode()).getElementById(id);
    if (symbol?.localName === "symbol" && !plan.copies.has(symbol)) plan.symbols.push(fill(start(symbol, false), true));
  }

  /** Adds what stands in for a run of siblings outside the region. @param {Copy} parent @param {Element[]} run */
  function standIn(parent, run) {
    const [from, to] = mergeable(parent, run);
    run.forEach((element, index) => {
      if (index >= from && index < to) return;
      const copy = start(element, parent.computed);
      parent.children.push(copy);
      const { display, height } = copy.style;
      if (index === to) stretch(copy, run[from]);
      else if (/^(inline|ruby|math|table-column)/.test(display)) fill(copy, true);
      else if (/^(contents|table-row|table-.*-group)$/.test(display) || height === "0px") fill(copy, false);
      else if (display !== "none") hollow(copy, element);
    });
  }

  return { root: fill(start(job.page.documentElement, allComputed), false), ...plan };
}

/** @param {Element} element */
const isBlock = (element) => !/^(inline|ruby|math|contents|none)/.test(styleOf(element).display);

/** @param {Element} element */
const isOnTop = (element) =>
  (element.localName === "dialog" && matches(element, ":modal")) ||
  (element.hasAttribute("popover") && matches(element, ":popover-open"));

/** @param {Copy} copy @param {Element} first The element whose top margin it takes. */
function hollow(copy, first) {
  copy.hollow = true;
  pinSize(copy, "width");
  pinSize(copy, "height");
  if (!/^(block|list-item)$/.test(copy.style.display) && first === copy.element) return;
  copy.pins["margin-top"] = collapsedMargin(first, "top");
  copy.pins["margin-bottom"] = collapsedMargin(copy.element, "bottom");
}

/** Makes the last of a run take up the room of the whole run. @param {Copy} copy @param {Element} first */
function stretch(copy, first) {
  hollow(copy, first);
  const { pins } = copy;
  const box = boxOf(copy.element);
  pins.height = pins["min-height"] = pins["max-height"] = box.bottom - boxOf(first).top;
  pins.width = pins["min-width"] = pins["max-width"] = box.width;
  pins["box-sizing"] = "border-box";
  pins.visibility = "hidden";
  if (copy.style.display === "table-row")
    copy.markup = '<td style="all:unset!important;display:table-cell!important"/>';
}

/**
 * The first and last of the siblings in a run that one box can stand in for, or -1 twice.
 * @param {Copy} parent
 * @param {Element[]} run
 */
function mergeable({ element, style, tag }, run) {
  const none = [-1, -1];
  if (run.length < 3 || tag === "ol" || !isUnscaled(element)) return none;
  const rows = /^table(-.*-group)?$/.test(style.display);
  const stacks = rows
    ? !element.querySelector('[rowspan]:not([rowspan="1"])')
    : /^(block|flow-root|list-item)$/.test(style.display) ||
      (style.display === "flex" && style.flexFlow === "column nowrap");
  if (!stacks) return none;
  // The outer rows stay, because their cells set column widths and share borders with their neighbours.
  const from = run.findIndex((child, index) => (!rows || index > 0) && sitsInFlow(child));
  const to = run.findLastIndex((child, index) => (!rows || index < run.length - 1) && sitsInFlow(child));
  if (from < 0 || to <= from) return none;
  if (rows) return [from, to];
  // Floats and `order` can put a box outside the span.
  const { top } = boxOf(run[from]);
  const { bottom } = boxOf(run[to]);
  const within = (/** @type {DOMRect} */ box) => !box.height || (box.top >= top - 1 && box.bottom <= bottom + 1);
  return run.slice(from, to + 1).every((child) => within(boxOf(child))) ? [from, to] : none;
}
