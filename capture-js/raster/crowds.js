// A grid or flex box with thousands of items would need a stand-in for each. Instead the few that matter are placed
// where they were measured.
import { boxOf, isElement, renderedChildren, styleOf, valuesOf } from "./dom.js";
import { isUnscaled, pinSize, sitsInFlow } from "./sizes.js";

/** @import {Copy} from "./copy.js" */

const CROWD = 60;

/**
 * @param {Copy} copy
 * @param {Set<Element>} needed
 * @returns {Element[] | undefined} The items to keep, if this is a crowd that can be thinned out.
 */
export function thinOut({ element, style }, needed) {
  if (!/^(grid|flex)$/.test(style.display) || element.childElementCount < CROWD) return;
  if (
    style.direction + style.writingMode !== "ltrhorizontal-tb" ||
    style.flexFlow.includes("reverse") ||
    !isUnscaled(element)
  )
    return;
  const nodes = [...renderedChildren(element)];
  if (nodes.some((node) => node.nodeType === 3 && node.nodeValue?.trim())) return;
  // A neighbour keeps `+` selectors true, and the last item keeps the length that scrolls.
  const items = nodes
    .filter(isElement)
    .filter((item, index, all) => needed.has(item) || needed.has(all[index + 1]) || !all[index + 1]);
  return items.every((item) => sitsInFlow(item) && !styleOf(item).gridTemplate.includes("subgrid")) ? items : undefined;
}

/** Stacks the items in one cell, and moves each to its place by its margins. @param {Copy} copy */
export function placeItems(copy) {
  const { element, style, pins, children } = copy;
  pinSize(copy, "width");
  pinSize(copy, "height");
  Object.assign(pins, { display: "grid", "grid-template": "100%/100%", "place-content": "start" });
  const box = boxOf(element);
  const top = box.top + parseFloat(style.borderTopWidth) + parseFloat(style.paddingTop) - element.scrollTop;
  const left = box.left + parseFloat(style.borderLeftWidth) + parseFloat(style.paddingLeft) - element.scrollLeft;
  for (const item of children) {
    if (typeof item === "string") continue;
    const place = boxOf(item.element);
    pinSize(item, "width");
    pinSize(item, "height");
    Object.assign(item.pins, {
      "grid-area": "1/1",
      "place-self": "start",
      "margin-top": place.top - top,
      "margin-left": place.left - left,
      // Percentages would be of the one large cell.
      ...valuesOf(item.style, ["padding-top", "padding-right", "padding-bottom", "padding-left"]),
    });
  }
}
