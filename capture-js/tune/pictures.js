import { union } from "../dom/geometry.js";
import { rasterize } from "../raster/index.js";

/** @import {Styles} from "./protocol.js" */

/**
 * Draws the same part of the page with each set of styles.
 * @param {{before: Styles, after: Styles}} styles
 * @param {(styles: Styles) => void} show
 * @param {() => import("../protocol.js").Rect} measure What must be in the picture, with the styles on show.
 */
export async function beforeAndAfter({ before, after }, show, measure) {
  show(after);
  const needed = measure();
  show(before);
  const clip = union([needed, measure()]);
  const first = await rasterize(clip);
  show(after);
  const second = await rasterize(clip);
  return { clip, before: first.png, after: second.png };
}
