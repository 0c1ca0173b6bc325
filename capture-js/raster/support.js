// What this browser can do with HTML inside an SVG image.
import { HTML, SVG } from "./dom.js";
import { newCanvas } from "./media.js";

/** @import {Job} from "./job.js" */

/** @param {string} markup @returns {Promise<HTMLImageElement>} */
export function loadSvg(markup) {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error("The browser refused the copy of the page as an image."));
    // From a blob: URL, some browsers would not let the pixels be read.
    image.src = `data:image/svg+xml;charset=utf-8,${markup.replace(/[%#\t\n\r]/g, encodeURIComponent)}`;
  });
}

/** WebKit draws such images before their fonts and pictures are ready, and misplaces positioned boxes in them. */
export const drawsFaithfully = () => navigator.vendor !== "Apple Computer, Inc.";

/** @type {Promise<boolean> | undefined} */
let snaps;

/** Tries it once: a box that snaps to its second, black half. @param {Job} job */
export function snapsInImages(job) {
  snaps ??= loadSvg(
    `<svg xmlns="${SVG}" width="8" height="8"><foreignObject width="8" height="8"><div xmlns="${HTML}" style="height:8px;overflow:hidden;scroll-snap-type:y mandatory"><div style="height:8px;margin-top:8px;background:#000;scroll-snap-align:start"/></div></foreignObject></svg>`,
  ).then((image) => {
    const context = newCanvas(job, 8, 8);
    context.drawImage(image, 0, 0);
    return context.getImageData(4, 4, 1, 1).data[3] > 0;
  });
  return snaps;
}

export const GECKO = CSS.supports("-moz-appearance", "none");

/** Firefox measures viewport units by the size at which an image is drawn. @param {Job} job @param {string} css */
export function fixViewportUnits({ view: { innerWidth: w, innerHeight: h } }, css) {
  if (!GECKO) return css;
  /** @type {Record<string, number>} */
  const sizes = { w, h, i: w, b: h, min: Math.min(w, h), max: Math.max(w, h) };
  const length = /(?<=[\s(,*]-?)([\d.]+)[sld]?v(w|h|i|b|min|max)\b/g;
  return css.replace(length, (_, amount, unit) => `${(amount * sizes[unit]) / 100}px`);
}
