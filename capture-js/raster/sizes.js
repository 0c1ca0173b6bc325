// Keeps boxes where they are although much of what sized them is left out.
import { boxOf, isElement, renderedChildren, styleOf } from "./dom.js";

/** @import {Copy} from "./copy.js" */

// Computed lengths have six digits, and layout rounds down.
const NUDGE = 0.004;

/**
 * @param {Copy} copy
 * @param {"width" | "height"} side
 * @param {boolean} [boundsOnly] A definite height would change what percentages inside it mean.
 */
export function pinSize(copy, side, boundsOnly) {
  const { style, pins } = copy;
  let size = parseFloat(style[side]) + NUDGE;
  if (Number.isNaN(size)) return;
  if (style.boxSizing === "content-box" && /auto|scroll/.test(style.overflow)) size += scrollbarSize(copy, side);
  pins[`min-${side}`] = pins[`max-${side}`] = size;
  if (!boundsOnly) pins[side] = size;
}

/** How much of a box's width or height its scrollbar takes. @param {Copy} copy @param {"width" | "height"} side */
export function scrollbarSize({ element: scroller, style }, side) {
  const element = /** @type {HTMLElement} */ (scroller);
  const rim =
    side === "width"
      ? element.offsetWidth -
        element.clientWidth -
        parseFloat(style.borderLeftWidth) -
        parseFloat(style.borderRightWidth)
      : element.offsetHeight -
        element.clientHeight -
        parseFloat(style.borderTopWidth) -
        parseFloat(style.borderBottomWidth);
  return rim > 2 && element !== element.ownerDocument.scrollingElement ? rim : 0;
}

/** @param {CSSStyleDeclaration} style */
const inFlow = (style) => style.float === "none" && !/absolute|fixed/.test(style.position) && style.display !== "none";

/**
 * A block's margin, together with those of its descendants that collapse through its edge.
 * @param {Element} element
 * @param {"top" | "bottom"} edge
 */
export function collapsedMargin(element, edge) {
  const margins = [0];
  const line = boxOf(element)[edge];
  /** @param {Element} block */
  function descend(block) {
    const style = styleOf(block);
    margins.push(parseFloat(style.getPropertyValue(`margin-${edge}`)) || 0);
    if (!/^(block|list-item|contents)$/.test(style.display)) return;
    const children = [...renderedChildren(block)];
    for (const child of edge === "top" ? children : children.reverse()) {
      if (child.nodeType === 3 && child.nodeValue?.trim()) return;
      if (!isElement(child)) continue;
      const inner = styleOf(child);
      if (!inFlow(inner)) continue;
      const box = boxOf(child);
      const flush = !box.height || Math.abs(box[edge] - line) < 0.1;
      if (flush && !inner.display.startsWith("inline")) descend(child);
      if (box.height) return;
    }
  }
  descend(element);
  return Math.max(...margins) + Math.min(...margins);
}

/** Whether an element's measured box is the one that it takes up in the flow. @param {Element} element */
export function sitsInFlow(element) {
  const style = styleOf(element);
  return (
    inFlow(style) &&
    /^(block|flex|grid|list-item|flow-root|table|table-row)$/.test(style.display) &&
    (style.position === "static" || (style.position === "relative" && style.top === "0px" && style.left === "0px")) &&
    [style.transform, style.translate, style.scale, style.rotate].every((value) => value === "none") &&
    boxOf(element).height > 0
  );
}

/** Whether a measured pixel inside the element is also a CSS pixel. @param {Element} element */
export const isUnscaled = (element) =>
  Math.abs(boxOf(element).height - /** @type {HTMLElement} */ (element).offsetHeight) <= 1;

/** Holds a box whose content was cut at the size that it has in the page. @param {Copy} copy */
export function holdLayout(copy) {
  const { style, pins, children } = copy;
  if (!/^(inline|contents|table-.*)$/.test(style.display)) pinSize(copy, "width");
  if (style.display.endsWith("grid")) {
    pins["grid-template-columns"] = style.gridTemplateColumns;
    pins["grid-template-rows"] = style.gridTemplateRows;
  } else if (style.display.endsWith("flex")) {
    for (const item of children) {
      if (typeof item === "string" || item.hollow) continue;
      pinSize(item, "width");
      pinSize(item, "height", true);
    }
  }
}

/**
 * In quirks mode a line without text has no height of its own, and default margins vanish at the edges of the body
 * and of table cells.
 * @param {Copy} copy
 */
export function followQuirks({ element, style, pins, children }) {
  const hasText = children.some((child) => typeof child === "string" && child.trim());
  if (!hasText && /^(block|table-cell)$/.test(style.display) && !element.querySelector(":scope>br"))
    pins["line-height"] = 0;
  const container = element.parentElement?.closest("body,td,th");
  if (!container || style.display !== "block" || !inFlow(style)) return;
  const [inner, outer] = [boxOf(element), boxOf(container)];
  const room = { top: inner.top - outer.top, bottom: outer.bottom - inner.bottom };
  for (const edge of /** @type {const} */ (["top", "bottom"])) {
    const free = room[edge] - parseFloat(styleOf(container).getPropertyValue(`padding-${edge}`)) - container.clientTop;
    if (free > -1 && free < parseFloat(style.getPropertyValue(`margin-${edge}`)) - 1) pins[`margin-${edge}`] = 0;
  }
}
