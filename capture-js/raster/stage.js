// Builds the SVG around the copy. It plays the browser's part: the viewport, its scrolling, the canvas and the top layer.
import { embedImages } from "./assets.js";
import { boxOf, declare, escapeXml, HTML, SVG, styleOf, valuesOf } from "./dom.js";

/**
 * @import {Copy, Plan} from "./copy.js"
 * @import {Job} from "./job.js"
 */

const BACKGROUND = ["color", "image", "position", "size", "repeat", "attachment"].map((part) => `background-${part}`);
const ON_TOP = { position: "relative", "z-index": "2147483647" };

/** @param {Record<string, string | number>} style @param {string} [content] */
const box = (style, content = "") =>
  `<x-box xmlns="${HTML}" style="${escapeXml(declare({ all: "initial", display: "block", zoom: "1", ...style }))}">${content}</x-box>`;

/** The first layer yields to the page's rules, except where it is important. @param {number} density */
function browserRules(density) {
  // An image has no links, and does not know that a dense screen leaves glyphs off the pixel grid.
  const links = "a[href]:not(svg svg *){color:LinkText;text-decoration:underline}";
  const glyphs = density >= 1.5 ? "*{text-rendering:geometricPrecision!important}" : "";
  // Only the snap areas that restore scrolling may count.
  return `@layer{${links}${glyphs}*{scroll-snap-align:none!important}}`;
}

/** Takes from <html> and <body> what the browser gives to the viewport. @param {Job} job @param {Plan} plan */
export function liftRootStyles(job, { root, copies }) {
  const body = copies.get(job.page.body);
  const bare = root.style.backgroundImage === "none" && root.style.backgroundColor === "rgba(0, 0, 0, 0)";
  const painter = (bare && body) || root;
  const background = valuesOf(painter.style, BACKGROUND);
  background["background-image"] = embedImages(job, background["background-image"], job.page.baseURI);
  painter.pins.background = "none";
  if (body && root.style.overflow === "visible") body.pins.overflow = "visible";
  root.pins.overflow = "visible";
  // 16px is left alone: as the keyword `medium`, it makes monospace text smaller.
  if (root.style.fontSize !== "16px") root.pins["font-size"] = root.style.fontSize;
  const offered = `${root.style.colorScheme} ${job.page.querySelector("meta[name=color-scheme]")?.getAttribute("content")}`;
  const dark =
    /dark/.test(offered) && (!/light/.test(offered) || job.view.matchMedia("(prefers-color-scheme:dark)").matches);
  root.pins.color = root.style.color;
  if (body && job.page.compatMode === "BackCompat")
    body.pins["margin-top"] = boxOf(body.element).top - boxOf(root.element).top;
  root.pins["color-scheme"] = dark ? "dark" : "light";
  return background;
}

/** A dialog or popover above its backdrop. @param {Job} job @param {Copy} copy @param {string} markup */
export function topLayer({ view }, { element, style }, markup) {
  const backdrop = valuesOf(styleOf(element, "::backdrop"), [...BACKGROUND, "display", "opacity", "backdrop-filter"]);
  const place = { ...ON_TOP, position: "absolute", width: "100%", height: "100%", left: 0, top: 0 };
  if (style.position !== "fixed") Object.assign(place, { left: -view.scrollX, top: -view.scrollY });
  return box({ ...backdrop, ...ON_TOP, position: "fixed", inset: 0 }) + box(place, markup);
}

/**
 * Reads a computed value of a box that is there only for the moment.
 * @param {Element} parent
 * @param {Record<string, string>} style
 * @param {string} property
 */
function probe(parent, style, property) {
  const element = parent.ownerDocument.createElement("x-box");
  element.setAttribute("data-proofpin", "");
  element.style.cssText = declare({ all: "initial", ...style });
  parent.append(element);
  const value = styleOf(element).getPropertyValue(property);
  element.remove();
  return value;
}

/**
 * Chromium on Linux takes its fonts' density from what it last laid out, and an image has a density of 1. Until a page
 * is laid out again, even the next one, `ex` and `ch` would come out wrong.
 * @param {Job} job
 */
export function restoreFontDensity({ page, density }) {
  if (density >= 1.5) probe(page.documentElement, { position: "fixed" }, "width");
}

/** @type {WeakMap<Document, {ratio: number, zoom: number}>} */
const zooms = new WeakMap();

/**
 * A dense screen lays out in its own pixels, which rounds borders and lines differently; an emulated one does not.
 * The thinnest possible border tells them apart.
 * @param {Job} job
 */
function layoutZoom({ page, view: { devicePixelRatio: ratio } }) {
  const known = zooms.get(page);
  if (known?.ratio === ratio) return known.zoom;
  const hairline = { display: "none", border: ".01px solid" };
  const measured = 1 / parseFloat(probe(page.head ?? page.documentElement, hairline, "border-top-width"));
  const zoom = Math.abs(measured - ratio) < 0.01 ? ratio : measured > 0 && measured < 10 ? measured : 1;
  zooms.set(page, { ratio, zoom });
  return zoom;
}

/** Measures the stage. Call it before the page is read, since it may invalidate styles. @param {Job} job */
export function measureStage(job) {
  const { clip, view, page } = job;
  const zoom = layoutZoom(job);
  const { innerWidth, innerHeight } = view;
  const inside = clip.x >= 0 && clip.y >= 0 && clip.x + clip.width <= innerWidth && clip.y + clip.height <= innerHeight;
  // The image is as large as the viewport, which gives `vw` and `vh` their meaning. Other regions are moved into it.
  const shrink =
    2 ** Math.max(0, Math.ceil(Math.log2(Math.max((clip.width + 1) / innerWidth, (clip.height + 1) / innerHeight))));
  const { clientWidth: width, clientHeight: height } = page.scrollingElement ?? page.documentElement;
  const origin = inside ? { x: 0, y: 0 } : clip;
  return { zoom, width, height, origin, shrink: inside ? 1 : shrink };
}

/**
 * @param {Job} job
 * @param {ReturnType<typeof measureStage>} stage
 * @param {{css: string, definitions: string, page: string, layers: string, background: Record<string, string>, scheme: string | number, framed: boolean}} parts
 */
export function stageMarkup({ clip, view, page }, { zoom, width, height, origin, shrink }, parts) {
  const root = boxOf(page.documentElement);
  const beyond = [-clip.y, clip.x + clip.width - width, clip.y + clip.height - height, -clip.x].map((by) =>
    Math.max(0, Math.ceil(by)),
  );
  const around = [
    root.top - clip.y,
    clip.x + clip.width - root.right,
    clip.y + clip.height - root.bottom,
    root.left - clip.x,
  ].map((by) => Math.max(0, Math.ceil(by)));
  const paper = parts.framed
    ? ""
    : box({
        position: "absolute",
        left: clip.x - 1,
        top: clip.y - 1,
        width: clip.width + 2,
        height: clip.height + 2,
        "z-index": "-2147483648",
        "color-scheme": parts.scheme,
        background: "Canvas",
      });
  // The root's background is placed by its box, and painted everywhere.
  const background = box({
    ...parts.background,
    position: "absolute",
    "z-index": "-2147483648",
    left: root.left - around[3],
    top: root.top - around[0],
    width: root.width,
    height: root.height,
    border: "solid transparent",
    "border-width": `${around.join("px ")}px`,
  });
  // Sticky boxes keep to the content box of what scrolls them, so padding widens the view without moving them.
  const viewport = box(
    {
      overflow: "hidden",
      position: "absolute",
      left: -beyond[3],
      top: -beyond[0],
      width,
      height,
      padding: `${beyond.join("px ")}px`,
    },
    box(
      { position: "absolute", left: beyond[3] - view.scrollX, top: beyond[0] - view.scrollY, width, height },
      parts.page,
    ),
  );
  const image = {
    all: "initial",
    width: view.innerWidth,
    height: view.innerHeight,
    "font-size": styleOf(page.documentElement).fontSize,
  };
  const frame = {
    all: "initial",
    width: width * zoom,
    height: height * zoom,
    transform: `scale(${1 / shrink}) translate(${-origin.x}px,${-origin.y}px) scale(${1 / zoom})`,
    "transform-origin": "0 0",
  };
  const content = box(
    { zoom: `${zoom}`, position: "relative", width, height },
    paper + background + viewport + parts.layers,
  );
  return `<svg xmlns="${SVG}" xmlns:xlink="http://www.w3.org/1999/xlink" width="${view.innerWidth}" height="${view.innerHeight}" style="${declare(image)}"><style>${browserRules(view.devicePixelRatio)}${parts.css}</style><defs>${parts.definitions}</defs><foreignObject style="${declare(frame)}">${content}</foreignObject></svg>`;
}
