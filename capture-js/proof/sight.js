// Looks at one target, and draws it.
import { describe } from "../context/describe.js";
import { boundsOf, grow, overlap, rounded, union, viewportOf } from "../dom/geometry.js";
import { textNodes } from "../dom/text.js";
import { allRoots } from "../dom/tree.js";
import { MARGIN } from "../picker/capture.js";
import { rasterize } from "../raster/index.js";
import { lookOf } from "./look.js";
import { pause } from "./settle.js";
import { valuesAmong } from "./values.js";

/**
 * @import {Rect} from "../protocol.js"
 * @import {Check, Report, Sighting} from "./protocol.js"
 * @import {Target} from "./target.js"
 */

const RUNNING_TIME = /\d:\d\d:\d\d|^\s*\d\d?:\d\d\s*$|\d ?s(ec\w*)?( ago| left|\s*$)/;

/**
 * A text that could be a clock is one only if it is seen to change.
 * @param {() => Target[]} findTargets Called only if the page has such a text.
 */
export async function tickingIn(findTargets) {
  /** @param {Node} scope */
  const clocksIn = (scope) =>
    [...textNodes(scope)].flatMap((node) => (RUNNING_TIME.test(node.data) && node.parentElement) || []);
  const targets = allRoots(document).some((root) => clocksIn(root).length) ? findTargets() : [];
  const elements = targets.flatMap(({ parts }) => parts.flatMap(({ element, shallow }) => (!shallow && element) || []));
  const inside = elements.flatMap(clocksIn);
  const before = inside.map((clock) => clock.textContent);
  if (inside.length) await pause(1100);
  // One outside can only lie over a target, and no more than its own pixels are passed over.
  const outside = clocksIn(document).filter(
    (clock) => !elements.some((each) => each.contains(clock) || clock.contains(each)),
  );
  return new Set([...inside.filter((clock, index) => clock.textContent !== before[index]), ...outside]);
}

/**
 * @param {Check} check
 * @param {Target} target
 * @param {Set<Element>} [ticking]
 * @returns {Sighting}
 */
export function sightingOf({ anchor, handles }, { parts, lead, bounds: measure, vacant, surrounded }, ticking) {
  if (!lead) return { surrounded, vacant, bounds: anchor.bounds, clip: anchor.clip };
  const bounds = measure();
  const elements = parts.flatMap(({ element }) => element ?? []);
  const { width, height } = viewportOf(document);
  return {
    values: anchor.agreement && valuesAmong(elements, anchor.agreement.values),
    look: lookOf(parts, bounds, { region: anchor.kind === "region", ticking }),
    elements: handles ? undefined : elements.map((element) => describe(element, document)),
    page: { viewport: { width, height }, density: devicePixelRatio },
    bounds: rounded(bounds),
    // New words seldom fill the place of the old ones.
    clip: clipFor(anchor, anchor.kind === "text" ? [bounds, boundsOf(lead, document)] : [bounds]),
  };
}

/**
 * Frames a target as its note's picture did, and takes in what it has grown by.
 * @param {import("../protocol.js").Anchor} anchor
 * @param {Rect[]} boxes
 */
function clipFor({ kind, bounds, clip }, boxes) {
  const now = rounded(boxes[0]);
  const moved = { ...clip, x: clip.x + now.x - bounds.x, y: clip.y + now.y - bounds.y };
  if (kind === "region") return moved;
  const around = grow(rounded(union(boxes)), MARGIN);
  const viewport = viewportOf(document);
  const reach = union([viewport, overlap(moved, grow(now, MARGIN)) ?? moved]);
  const { scrollWidth: width, scrollHeight: height } = document.documentElement;
  const sheet = union([viewport, { x: -scrollX, y: -scrollY, width, height }]);
  const framed = overlap(around, overlap(reach, sheet) ?? viewport);
  return framed?.width && framed.height ? rounded(framed) : viewport;
}

/**
 * @param {Check} check
 * @param {Sighting} sighting
 * @param {boolean} withPicture
 * @returns {Promise<Report>}
 */
export async function reportOf({ id, round }, sighting, withPicture) {
  // A verdict stands without its picture.
  const drawn = withPicture && sighting.clip ? await rasterize(sighting.clip).catch(() => undefined) : undefined;
  return { id, round, sighting: JSON.stringify(sighting), png: drawn?.png };
}
