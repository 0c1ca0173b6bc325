// Checks notes in a frame that nobody sees, and that is thrown away afterwards.
import { samePage } from "../anchors/route.js";
import { Survey } from "../anchors/survey.js";
import { boundsOf, grow, overlap, viewportOf } from "../dom/geometry.js";
import { textOf } from "../dom/text.js";
import { allRoots, lineage } from "../dom/tree.js";
import { holdStill } from "../picker/hold.js";
import { keepPageRules } from "../raster/sheets.js";
import { finishAnimations, hasCaughtUp, loadImages, nextFrame, settle } from "./settle.js";
import { reportOf, sightingOf, tickingIn } from "./sight.js";
import { showStates } from "./states.js";
import { find, targetOf } from "./target.js";

/**
 * @import {Check, Report} from "./protocol.js"
 * @import {Target} from "./target.js"
 */

// A target that is not recognised may yet be on its way.
const LONG_QUIET = 1000;

let scrolledAt = 0;

/**
 * @param {import("./protocol.js").ToPage["proof:check"]} request
 * @param {() => string} route
 * @param {(report: Report) => void} tell
 */
export async function checkHidden({ checks, pictures }, route, tell) {
  const loaded = checks.flatMap(({ handles, expected }) => (expected && handles?.loaded) || []);
  await settle(undefined, () => !!obstacleIn(checks[0], route()) || loaded.every(hasCaughtUp));
  performance.mark("proofpin:settled");
  // Making the page's rules follow our flags restyles all of it, which few notes need.
  const holding = checks.some(({ handles }) => Object.keys(handles?.states ?? {}).length);
  if (holding) holdStill(allRoots(document));
  keepPageRules();

  let left = checks.toSorted((a, b) => a.anchor.page.scroll.y - b.anchor.page.scroll.y);
  // A page may start to load a target only when it is scrolled to.
  let awaitedSince = 0;
  for (const lastTry of [false, true]) {
    if (lastTry && left.length) await settle(LONG_QUIET, () => performance.now() - awaitedSince >= LONG_QUIET);
    const roots = allRoots(document);
    const survey = new Survey();
    finishAnimations(roots);
    // A spinner would have the page painted again between any two pictures.
    for (const animation of roots.flatMap((root) => root.getAnimations())) {
      if (animation.effect?.getComputedTiming().endTime === Infinity) animation.playbackRate = 0;
    }
    const ticking = await tickingIn(() => left.map((check) => targetOf(check, survey)));
    const obstacle = obstacleIn(checks[0], route());
    const unsure = [];
    for (const check of left) {
      const target = await arrange(check, roots, survey, holding);
      if (!lastTry && !target.certain) {
        unsure.push(check);
        awaitedSince = scrolledAt;
      } else if (obstacle === "redirected" || (obstacle && !target.certain)) {
        tell(await reportOf(check, { obstacle }, false));
      } else {
        tell(await reportOf(check, sightingOf(check, target, ticking), pictures));
      }
    }
    left = unsure;
  }
}

/**
 * @param {Check} check
 * @param {string} route
 * @returns {import("./protocol.js").Sighting["obstacle"]}
 */
function obstacleIn({ anchor }, route) {
  if (!samePage(anchor.page.route, route)) return "redirected";
  const [{ responseStatus = 200 } = {}] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const isBlank = () => !textOf(document, 1) && !document.querySelector("img,svg,canvas,video,input");
  const failed =
    responseStatus >= 400 ||
    document.querySelector("vite-error-overlay,#webpack-dev-server-client-overlay,#__next_error__");
  return failed || (performance.now() > LONG_QUIET && isBlank()) ? "broken" : undefined;
}

/**
 * Scrolls, hovers and focuses as when the note was made.
 * @param {Check} check
 * @param {import("../dom/tree.js").Root[]} roots
 * @param {Survey} survey
 * @param {boolean} holding Whether any of the page's checks needs a hover or the focus.
 * @returns {Promise<Target>}
 */
async function arrange(check, roots, survey, holding) {
  const { anchor, handles } = check;
  await scroll(window, anchor.page.scroll.x, anchor.page.scroll.y);
  if (holding) {
    const states = Object.entries(handles?.states ?? {});
    showStates(
      roots,
      states.map(([state, handle]) => [state, find(handle, true, survey).element]),
    );
    // Until a transition ends, what it brings in is hidden.
    finishAnimations(roots);
  }
  const target = targetOf(check, survey);
  if (!target.lead) return target;
  const ancestors = lineage(target.lead, document)
    .slice(1)
    .filter((each) => each !== document.scrollingElement);
  for (const [up, x, y] of handles?.scrolled ?? []) if (ancestors[up]) await scroll(ancestors[up], x, y);
  // scrollIntoView would scroll the chrome too.
  const now = target.bounds();
  if (!overlap(now, viewportOf(document))) await scroll(window, scrollX, scrollY + now.y - anchor.bounds.y);
  const area = grow(target.bounds(), 100);
  await loadImages((image) => !!overlap(boundsOf(image, document), area));
  finishAnimations(roots);
  return target;
}

/**
 * @param {Window | Element} box
 * @param {number} left
 * @param {number} top
 */
async function scroll(box, left, top) {
  const place = () => String("scrollTop" in box ? [box.scrollLeft, box.scrollTop] : [scrollX, scrollY]);
  const before = place();
  box.scrollTo({ left, top, behavior: "instant" });
  if (place() === before) return;
  scrolledAt = performance.now();
  await nextFrame();
}
