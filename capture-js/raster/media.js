// Turns images, canvases, videos and frames into pictures of what they show now.
import { embedImage } from "./assets.js";
import { boxOf, SVG } from "./dom.js";
import { pinSize } from "./sizes.js";

/**
 * @import {Rect, Undrawn} from "../protocol.js"
 * @import {Copy} from "./copy.js"
 * @import {Job} from "./job.js"
 * @typedef {(page: Document, clip: Rect) => Promise<HTMLCanvasElement>} DrawFrame
 */

const BLANK = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAAAAACH5BAEAAAAALAAAAAABAAEAAAICRAEAOw==";
const HATCHED = `data:image/svg+xml,${encodeURIComponent(
  `<svg xmlns="${SVG}"><pattern id="p" width="12" height="12" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><path d="M0 0h12v12H0z" fill="#e4e4e7"/><path d="M0 0h3v12H0z" fill="#d0d0d6"/></pattern><rect width="100%" height="100%" fill="url(#p)"/></svg>`,
).replaceAll("'", "%27")}`;

/** @type {Record<string, Undrawn["kind"]>} */
export const KINDS = {
  img: "image",
  canvas: "canvas",
  video: "video",
  iframe: "frame",
  frame: "frame",
  object: "other",
  embed: "other",
  audio: "other",
};

/** @param {any} element @returns {string} */
export const labelOf = (element) =>
  element.title ||
  element.alt ||
  (element.currentSrc || element.src || element.data || "").replace(/^(data|blob):.*/s, "") ||
  element.localName + (element.id && `#${element.id}`);

/** @param {Job} job @param {number} width @param {number} height @param {boolean} [opaque] */
export function newCanvas({ page }, width, height, opaque) {
  const canvas = page.createElement("canvas");
  canvas.width = Math.max(1, Math.round(width));
  canvas.height = Math.max(1, Math.round(height));
  // Drawn without the GPU, the same markup always gives the same pixels.
  return /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true, alpha: !opaque })
  );
}

/** @param {Job} job @param {Copy} copy @param {DrawFrame} drawFrame */
export function copyMedia(job, copy, drawFrame) {
  const { tag, attributes } = copy;
  const element = /** @type {any} */ (copy.element);
  const near = () => job.isNear(element);
  if (tag === "image" || (tag === "input" && element.type === "image")) {
    const address = element.src ?? element.href?.baseVal;
    const url = address && near() && URL.parse(address, element.baseURI);
    if (url && url.protocol !== "data:") attributes[tag === "input" ? "src" : "href"] = embedImage(job, url.href);
  }
  if (!Object.hasOwn(KINDS, tag) || copy.style.display === "none") return;
  attributes.srcset = attributes.loading = attributes.decoding = null;
  // An image that is broken in the page shows its alternative text here too.
  if (tag === "img" && element.complete && !element.naturalWidth) return;
  if (!copy.hollow) for (const side of /** @type {const} */ (["width", "height"])) pinSize(copy, side);
  if (tag !== "img") Object.assign(copy, { tag: "img", computed: true });
  attributes.src = BLANK;
  if (copy.hollow || !near()) return;
  const shows = job.shows(element);
  const picture = pictureOf(job, copy, drawFrame).catch(() => {
    if (shows) job.miss(KINDS[tag], labelOf(element));
    return HATCHED;
  });
  attributes.src = job.later(picture);
}

/** @param {Job} job @param {Copy} copy @param {DrawFrame} drawFrame */
async function pictureOf(job, copy, drawFrame) {
  const element = /** @type {any} */ (copy.element);
  switch (element.localName) {
    case "canvas":
      return element.width && element.height ? element.toDataURL() : BLANK;
    case "video":
      if (element.poster && !element.played.length && !element.currentTime)
        return redraw(job, copy, await load(element.poster));
      return element.readyState < 2 ? BLANK : redraw(job, copy, element);
    case "img":
      // A lazy image outside the viewport has not been asked for yet.
      if (!element.complete && element.loading === "lazy")
        return redraw(job, copy, await load(element.currentSrc || element.src));
      if (!element.naturalWidth) return BLANK;
      try {
        return redraw(job, copy, element);
      } catch {
        // The page did not ask for CORS, but the server may grant it.
        return redraw(job, copy, await load(element.currentSrc));
      }
    default: {
      const { innerWidth: width, innerHeight: height } = element.contentDocument.defaultView;
      if (!width || !height) return BLANK;
      return (await drawFrame(element.contentDocument, { x: 0, y: 0, width, height })).toDataURL();
    }
  }
}

/** @param {string} url */
async function load(url) {
  const image = Object.assign(new Image(), { crossOrigin: "anonymous", src: url });
  await Promise.race([image.decode(), new Promise((_, reject) => setTimeout(reject, 4000))]);
  return image;
}

/** @type {WeakMap<Element, {key: string, url: string}>} */
const redrawn = new WeakMap();

/** Draws an image or a video at the size at which it is shown. @param {Job} job @param {Copy} copy @param {any} source */
function redraw(job, { element, style }, source) {
  const width = source.naturalWidth ?? source.videoWidth;
  const height = source.naturalHeight ?? source.videoHeight;
  const box = boxOf(element);
  const fitted = Math.max(box.width / width, box.height / height) * job.density;
  const keepsSize = /none|scale-down/.test(style.objectFit) || (style.imageRendering !== "auto" && fitted > 1);
  const scale = keepsSize ? 1 : Math.min(fitted, 4096 / Math.max(width, height));
  const key = `${source.currentSrc} ${scale} ${source.currentTime}`;
  const known = redrawn.get(element);
  if (known?.key === key) return known.url;
  const context = newCanvas(job, width * scale, height * scale);
  context.imageSmoothingQuality = "medium";
  context.drawImage(source, 0, 0, context.canvas.width, context.canvas.height);
  // Photographs are much quicker to write as JPEG, and have no transparency to lose.
  const url = context.canvas.toDataURL(/\.jpe?g($|\?)/i.test(source.currentSrc) ? "image/jpeg" : "image/png", 0.95);
  redrawn.set(element, { key, url });
  return url;
}
