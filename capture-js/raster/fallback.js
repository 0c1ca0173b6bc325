// The slow path, which loads only when the fast one cannot be trusted.
import { snapdom } from "@zumer/snapdom";
import { shadowRootOf } from "./early.js";
import { KINDS, labelOf, newCanvas } from "./media.js";
import { survey } from "./survey.js";

/** @import {Job} from "./job.js" */

/** @param {Job} job */
export async function drawSlowly(job) {
  const { page, view, clip, density } = job;
  for (const element of survey(job)) {
    if (!element || !job.shows(element)) continue;
    if (!isReadable(job, element)) job.miss(KINDS[element.localName] ?? "other", labelOf(element));
  }
  const picture = await snapdom.toCanvas(page.documentElement, {
    clip: { ...clip, x: clip.x + view.scrollX, y: clip.y + view.scrollY },
    dpr: density,
    exclude: "[data-proofpin]",
    excludeMode: "remove",
    invalidate: true,
  });
  const context = newCanvas(job, clip.width * density, clip.height * density, true);
  context.fillStyle = "#fff";
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  context.drawImage(picture, 0, 0);
  return context.canvas;
}

/** Whether snapdom can draw an element. @param {Job} job @param {any} element */
function isReadable(job, element) {
  if (shadowRootOf(element) && !element.shadowRoot) return false;
  if (element.localName === "textarea") return !element.scrollTop;
  if (!Object.hasOwn(KINDS, element.localName)) return true;
  if (!/^(img|canvas|video)$/.test(element.localName)) return !!element.contentDocument;
  try {
    const context = newCanvas(job, 1, 1);
    context.drawImage(element, 0, 0);
    return !!context.getImageData(0, 0, 1, 1);
  } catch (error) {
    return /** @type {Error} */ (error).name !== "SecurityError";
  }
}
