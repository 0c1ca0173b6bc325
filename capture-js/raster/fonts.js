import { CSS_URL, dataUrl, encode, resolve } from "./assets.js";
import { escapeXml } from "./dom.js";
import { seenIn } from "./early.js";

/**
 * @import {Job} from "./job.js"
 * @import {Rules} from "./sheets.js"
 */

/** FontFace's properties, and their names in CSS. */
const DESCRIPTORS = Object.entries({
  weight: "font-weight",
  style: "font-style",
  stretch: "font-stretch",
  unicodeRange: "unicode-range",
  featureSettings: "font-feature-settings",
  variationSettings: "font-variation-settings",
  ascentOverride: "ascent-override",
  descentOverride: "descent-override",
  lineGapOverride: "line-gap-override",
  sizeAdjust: "size-adjust",
});

/** @param {string} family */
const unquote = (family) => family.replace(/^["']|["']$/g, "");

/** @param {string} value */
const canonical = (value) => value.replace(/^(normal|auto|400|100%|U\+0-10FFFF)$/i, "").replace("bold", "700");

/**
 * Writes the @font-face rules, as XML, for the loaded fonts that the markup names.
 * @param {Job} job
 * @param {Rules["fonts"]} declared
 * @param {string} markup
 */
export function embedFonts(job, declared, markup) {
  const loaded = [...job.page.fonts].filter((face) => face.status === "loaded");
  const text = loaded.length ? markup.toLowerCase() : "";
  let css = "";
  for (const face of loaded) {
    const family = unquote(face.family);
    if (!text.includes(escapeXml(family.toLowerCase()))) continue;
    const values = /** @type {Record<string, string>} */ (/** @type {unknown} */ (face));
    const rule = declared.findLast(
      ({ style }) =>
        unquote(style.getPropertyValue("font-family")) === family &&
        DESCRIPTORS.slice(0, 4).every(
          ([key, name]) => canonical(values[key]) === canonical(style.getPropertyValue(name)),
        ),
    );
    const source = seenIn(job.page)?.fonts.get(face) ?? rule?.style.getPropertyValue("src");
    const embedded = embedSource(job, source, rule?.base ?? job.page.baseURI).catch(() => {
      job.miss("font", family);
      return "none";
    });
    const descriptors = DESCRIPTORS.map(
      ([key, name]) => `${name}:${values[key] ?? rule?.style.getPropertyValue(name)};`,
    );
    css += escapeXml(
      `@font-face{font-family:${JSON.stringify(family)};${descriptors.join("")}src:${job.later(embedded)}}`,
    );
  }
  return css;
}

/** @param {Job} job @param {string | BufferSource | undefined} source @param {string} base */
async function embedSource(job, source, base) {
  if (!source) throw new Error("unknown source");
  if (typeof source !== "string") return `url(${await encode(new Blob([source]))})`;
  const installed = source.match(/local\([^)]*\)/g) ?? [];
  const files = [...source.matchAll(CSS_URL)].map((match) => match[1] ?? match[2] ?? match[3]);
  for (const file of files.filter((address) => !/\.(eot|svg)([?#]|$)/.test(address))) {
    const data = file.startsWith("data:") ? escapeXml(file) : await dataUrl(job, resolve(file, base));
    if (data) return [...installed.map(escapeXml), `url("${data}")`].join();
  }
  if (!installed.length) throw new Error("no file");
  return escapeXml(installed.join());
}
