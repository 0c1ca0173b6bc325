import { boundsOfFound, findAnchor } from "../anchors/find.js";
import { samePage } from "../anchors/route.js";
import { centreOf, holds, viewportOf } from "../dom/geometry.js";
import { sleep } from "../dom/wait.js";
import { raise } from "../overlay/layer.js";
import { Outline } from "../overlay/outline.js";

const PATIENCE_MS = 10_000;
const RETRY_MS = 150;
const FLASH_MS = 1600;

const outline = new Outline();
let latest = 0;

/**
 * Scrolls to a note's target and outlines it for a moment. It waits for a page that is still loading its data.
 * @param {import("../protocol.js").Anchor} anchor
 * @param {() => string} route
 */
export async function reveal(anchor, route) {
  const turn = ++latest;
  outline.draw([]);
  let found;
  for (const deadline = performance.now() + PATIENCE_MS; ;) {
    found = samePage(anchor.page.route, route()) ? findAnchor(document, anchor) : undefined;
    if (found) break;
    await sleep(RETRY_MS);
    if (turn !== latest || performance.now() > deadline) return;
  }

  const viewport = viewportOf(document);
  const block = holds(viewport, boundsOfFound(found)) ? "nearest" : "center";
  // The element around a region can be far larger than the region, so it is the region that is centred.
  if (anchor.kind !== "region" || block === "center") {
    found.elements[0].scrollIntoView({ block, inline: "nearest", behavior: "instant" });
  }
  const bounds = boundsOfFound(found);
  if (!holds(viewport, bounds)) {
    const top = bounds.height > viewport.height ? bounds.y : centreOf(bounds).y - viewport.height / 2;
    scrollBy({ top, behavior: "instant" });
  }

  raise();
  for (const until = performance.now() + FLASH_MS; performance.now() < until;) {
    outline.draw(found.rects().map((rect) => ({ rect, look: found.range ? "passage" : "flash" })));
    await new Promise(requestAnimationFrame);
    if (turn !== latest) return;
  }
  outline.draw([]);
}
