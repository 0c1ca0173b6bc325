/** @import {Rect, Undrawn} from "../protocol.js" */

/**
 * Draws part of a page as an opaque PNG at the screen's density.
 * @param {Rect} clip It may reach outside the viewport.
 * @param {Document} [page]
 * @returns {Promise<{png: ArrayBuffer, undrawn: Undrawn[]}>}
 */
export async function rasterize(clip, page = document) {
  const view = page.defaultView;
  if (!view || !(clip.width > 0 && clip.height > 0)) throw new Error("There is nothing to draw in this region.");
  const { snapdom } = await import("@zumer/snapdom");
  const canvas = await snapdom.toCanvas(page.documentElement, {
    clip: { ...clip, x: clip.x + view.scrollX, y: clip.y + view.scrollY },
    exclude: "[data-proofpin]",
    excludeMode: "remove",
    backgroundColor: "#fff",
    invalidate: true,
  });
  const bytes = atob(canvas.toDataURL().split(",")[1]);
  return { png: Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)).buffer, undrawn: [] };
}
