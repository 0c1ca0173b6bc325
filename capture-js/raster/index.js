import { bytesOf } from "./bytes.js";
import { draw } from "./draw.js";
import { Job } from "./job.js";
import { restoreFontDensity } from "./stage.js";
import { drawsFaithfully } from "./support.js";

/** @import {Rect, Undrawn} from "../protocol.js" */

const MAX_PIXELS = 40e6;
const MAX_SIDE = 32767;

/**
 * Draws part of a page as an opaque PNG at the screen's density.
 * @param {Rect} clip It may reach outside the viewport.
 * @param {Document} [page]
 * @returns {Promise<{png: ArrayBuffer, undrawn: Undrawn[]}>}
 */
export async function rasterize(clip, page = document) {
  const view = page.defaultView;
  if (
    !view?.innerWidth ||
    !view.innerHeight ||
    !(clip.width > 0 && clip.height > 0) ||
    !Number.isFinite(clip.x + clip.y)
  ) {
    throw new Error("There is nothing to draw in this region.");
  }
  const density = view.devicePixelRatio;
  const [x, y] = [clip.x, clip.y].map((length) => Math.round(length * density));
  const [width, height] = [clip.width, clip.height].map((length) => Math.max(1, Math.round(length * density)));
  if (width * height > MAX_PIXELS || Math.max(width, height) > MAX_SIDE) {
    throw new Error("This region is too large to draw: the limits are 40 megapixels and 32,767 pixels a side.");
  }
  const aligned = { x: x / density, y: y / density, width: width / density, height: height / density };

  /** @param {(job: Job) => Promise<HTMLCanvasElement>} painter */
  async function attempt(painter) {
    const job = new Job(page, aligned, density, []);
    const png = bytesOf(await painter(job));
    restoreFontDensity(job);
    if (!png.byteLength) throw new Error("The browser could not make a picture of this size.");
    return { png, undrawn: job.undrawn.sort((a, b) => a.label.localeCompare(b.label)) };
  }
  const slowly = async () => attempt((await import("./fallback.js")).drawSlowly);
  return drawsFaithfully() ? attempt(draw).catch(slowly) : slowly();
}
