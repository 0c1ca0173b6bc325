// Turns what was picked into an anchor and a picture for the chrome.
import { locatorOf } from "../anchors/locator.js";
import { passageOf } from "../anchors/passage.js";
import { Survey } from "../anchors/survey.js";
import { describe } from "../context/describe.js";
import { originOf } from "../context/origin.js";
import { boundsOf, grow, overlap, rounded, union, viewportOf } from "../dom/geometry.js";
import { sleep } from "../dom/wait.js";
import { rasterize } from "../raster/index.js";
import { untuned } from "../tune/aside.js";

/**
 * @typedef {object} Target
 * @property {import("../protocol.js").Mode} kind
 * @property {Element[]} elements
 * @property {import("../protocol.js").Rect} [region]
 * @property {{range: Range, quote: string}} [text]
 */

/** How much of the page a picture shows around its target. */
export const MARGIN = 24;
const LARGE_PAGE = 1000;

// Counting from the time keeps picks distinct across page loads.
let picks = Date.now();

/**
 * @param {import("../bridge/connect.js").Link} link
 * @param {Target} target
 * @param {number} since
 */
export async function capture(link, target, since, survey = new Survey()) {
  const pick = ++picks;
  const anchor = anchorOf(target, link.route(), survey);
  const told = Promise.all(target.elements.map(originOf)).then((origins) => {
    anchor.elements = anchor.elements.map((element, index) => ({ ...element, ...origins[index] }));
    if (pick === picks) link.send("picked", { pick, anchor });
  });
  // The draft opens before the drawing starts, unless a source map has to be fetched first.
  await Promise.race([told, sleep()]);
  // The chrome shares this thread, so it is given a frame before a drawing that is long enough to notice.
  if (survey.content(document).leaves.length > LARGE_PAGE) {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  }
  const picture = await rasterize(anchor.clip).then(
    (drawn) => {
      performance.measure("proofpin:capture", { start: since });
      return drawn;
    },
    (error) => ({ error: String(error?.message ?? error) }),
  );
  await told;
  link.send("picture", { pick, ...picture });
}

/**
 * @param {Target} target
 * @param {string} route
 * @param {Survey} survey
 * @returns {import("../protocol.js").Anchor}
 */
function anchorOf({ kind, elements, region, text }, route, survey) {
  const passage = text && passageOf(text.range, text.quote, document);
  const rects = passage?.rects.length ? passage.rects : elements.map((element) => boundsOf(element, document));
  const bounds = rounded(region ?? union(rects));
  return {
    kind,
    page: pageAt(route),
    bounds,
    clip: region ? bounds : clipAround(bounds),
    elements: untuned(() =>
      elements.map((element) => ({
        ...describe(element, document),
        locator: locatorOf(element, document, survey),
      })),
    ),
    text: passage,
  };
}

/**
 * @param {string} route
 * @returns {import("../protocol.js").Page}
 */
export const pageAt = (route) => ({
  route,
  title: document.title,
  viewport: { width: innerWidth, height: innerHeight },
  scroll: { x: scrollX, y: scrollY },
  density: devicePixelRatio,
});

/**
 * What a picture of a target shows: the whole viewport if the target is out of sight.
 * @param {import("../protocol.js").Rect} bounds
 */
export function clipAround(bounds) {
  const viewport = viewportOf(document);
  const seen = overlap(grow(bounds, MARGIN), viewport);
  return seen?.width && seen.height ? seen : viewport;
}
