// Turns what was picked on a paused frame into an anchor. The recorded page is the root, so that selectors, bounds
// and locators are those of the live page.
import { locatorOf } from "../anchors/locator.js";
import { passageOf } from "../anchors/passage.js";
import { describe } from "../context/describe.js";
import { boundsOf, centreOf, clamp, overlap, rounded, union } from "../dom/geometry.js";
import { viewOf } from "../dom/tree.js";

/** @typedef {import("../protocol.js").Point} Point */

/**
 * @param {import("./player.js").Deck} deck
 * @param {string} source The kind of thing that is played.
 * @param {import("../picker/capture.js").Target} target
 * @param {Point} [point] Where the pointer was released, unless the keyboard picked.
 * @returns {import("../protocol.js").Anchor & Required<import("./protocol.js").Still>}
 */
export function anchorOnStill(deck, source, { kind, elements: picked, region, text }, point) {
  const page = deck.inspect();
  const viewport = { x: 0, y: 0, ...deck.size };
  // The keyboard can walk out of the recording, into the player's own elements.
  const elements = page ? picked.map((element) => (element.ownerDocument === document ? page.body : element)) : [];
  const passage = page && text && passageOf(text.range, text.quote, page);
  const rects = passage?.rects.length ? passage.rects : elements.map((element) => boundsOf(element, page ?? document));
  const bounds = rounded(region ?? (rects.length ? union(rects) : { x: 0, y: 0, ...point, width: 0, height: 0 }));
  const corners = [bounds, { x: bounds.x + bounds.width, y: bounds.y + bounds.height }];
  const spots = kind === "element" ? [point ?? centreOf(overlap(bounds, viewport) ?? viewport)] : corners;
  const { route, address, actions } = deck.story();
  const view = page && viewOf(page);
  return {
    kind,
    page: {
      route,
      title: page?.title ?? "",
      viewport: deck.size,
      scroll: { x: view?.scrollX ?? 0, y: view?.scrollY ?? 0 },
      density: page ? devicePixelRatio : 1,
    },
    bounds,
    clip: viewport,
    elements: page ? elements.map((element) => asItWas(element, page)) : [],
    text: passage,
    shape: {
      kind: kind === "element" ? "point" : "rectangle",
      spots: spots.map(({ x, y }) => ({ x: clamp(x / viewport.width, 0, 1), y: clamp(y / viewport.height, 0, 1) })),
    },
    // A rewound page's address is the preview's, which does not last.
    moment: { source, time: deck.time, address: source === "recording" ? address : undefined, actions },
  };
}

/**
 * Describes an element without what replaying adds: the preview's origin in each address, and a class for hovering.
 * @param {Element} element
 * @param {Document} page
 * @returns {import("../protocol.js").Described}
 */
function asItWas(element, page) {
  const described = { ...describe(element, page), locator: locatorOf(element, page) };
  described.html = described.html?.replace(/ class=":hover"| :hover(?=[ "])/g, "");
  return JSON.parse(JSON.stringify(described).replaceAll(`${location.origin}/`, "/"));
}
