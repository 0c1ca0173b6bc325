// The fast path: a pruned copy of the page, with its own rules, drawn as an SVG image.
import { planCopy } from "./copy.js";
import { escapeXml } from "./dom.js";
import { copyField, copyNativeLook } from "./fields.js";
import { embedFonts } from "./fonts.js";
import { Job } from "./job.js";
import { Writer } from "./markup.js";
import { copyMedia, newCanvas } from "./media.js";
import { copyScroll, copyScrollbars } from "./scrolling.js";
import { pageRules, selectorFor } from "./sheets.js";
import { liftRootStyles, measureStage, stageMarkup, topLayer } from "./stage.js";
import { copyComputedStyles, freezeAnimations, keepRules } from "./styles.js";
import { loadSvg, snapsInImages } from "./support.js";
import { survey } from "./survey.js";

/** @import {Rules} from "./sheets.js" */

/** @param {Job} job @param {boolean} [framed] A frame lets its parent show through. @returns {Promise<HTMLCanvasElement>} */
export async function draw(job, framed = false) {
  const stage = measureStage(job);
  const { markup, scrolls } = describe(job, stage, await pageRules(job), framed);
  const image = await loadSvg(await job.redeem(markup));
  if (scrolls && !(await snapsInImages(job))) throw new Error("This browser cannot draw scrolled boxes in an image.");
  const { clip, density } = job;
  const context = newCanvas(job, clip.width * density, clip.height * density, !framed);
  context.scale(density, density);
  context.translate(stage.origin.x - clip.x, stage.origin.y - clip.y);
  context.scale(stage.shrink, stage.shrink);
  context.drawImage(image, 0, 0);
  return context.canvas;
}

/** @param {Job} job @param {Rules} sheets @param {string} [also] */
function select(job, sheets, also) {
  // An image is never in quirks mode, so such a page's rules would mean something else in it.
  const plan = planCopy(
    job,
    survey(job, sheets, also),
    sheets.unread.length > 0 || job.page.compatMode === "BackCompat",
  );
  return { plan, ...keepRules(job, plan, sheets) };
}

/**
 * Reads the page without a pause, so that the picture is of one moment.
 * @param {Job} job
 * @param {ReturnType<typeof measureStage>} stage
 * @param {Rules} sheets
 * @param {boolean} framed
 */
function describe(job, stage, sheets, framed) {
  const first = select(job, sheets);
  // A counter that shows depends on everything that counted before it.
  const counting = first.counts && selectorFor(sheets, (style) => /counter-(increment|reset|set)/.test(style.cssText));
  const { plan, css, kept } = counting ? select(job, sheets, `${counting},[style*=counter-]`) : first;
  const background = liftRootStyles(job, plan);
  let scrolls = false;
  for (const copy of plan.copies.values()) {
    copyMedia(job, copy, (page, clip) => draw(new Job(page, clip, job.density, job.undrawn), true));
    if (copy.hollow) continue;
    copyField(copy);
    if (!copyNativeLook(copy) && job.shows(copy.element))
      throw new Error("This browser cannot draw a gauge in an image.");
    copyScrollbars(copy, stage.zoom);
    if (copyScroll(copy)) scrolls = true;
    // An image never learns that lazily laid out content is in view.
    if (copy.style.contentVisibility === "auto")
      Object.assign(copy.pins, { "content-visibility": "visible", contain: "content" });
  }
  freezeAnimations(job, plan);
  copyComputedStyles(job, plan, kept);

  const writer = new Writer(job);
  const page = writer.write(plan.root);
  const layers = plan.topLayer.map((copy) => topLayer(job, copy, writer.write(copy))).join("");
  const definitions = plan.symbols.map((copy) => writer.write(copy)).join("") + writer.definitions(css);
  const rules = escapeXml(css + writer.css);
  const fonts = embedFonts(job, sheets.fonts, rules + page + layers);
  const scheme = plan.root.pins["color-scheme"];
  return {
    scrolls,
    markup: stageMarkup(job, stage, { css: fonts + rules, definitions, page, layers, background, scheme, framed }),
  };
}
