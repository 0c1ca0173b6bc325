// Waits until a page has stopped loading. A clock or a spinner never stops, so what is watched is the number of
// elements and requests, and the page's size.

import { loadedSoFar, resources } from "./loaded.js";
import { awaitedRequests } from "./unseen.js";

const QUIET = 120;
// A request that takes longer is probably a poll.
const SLOWEST_ANSWER = 3000;
const PATIENCE = 5000;

/**
 * A tab in the background draws no frames, and slows a chain of timers to one a minute. A message ends the chain.
 * @param {number} [duration]
 */
export function pause(duration = 0) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => (duration ? setTimeout(resolve, duration) : resolve(undefined));
    port2.postMessage(0);
  });
}

/** Resolves once scroll listeners and observers have run. */
export const nextFrame = () =>
  document.hidden ? pause() : Promise.race([new Promise(requestAnimationFrame), pause(200)]).then(() => pause());

/** The page's shape when it was last looked at. One that has kept it between two waits need not start over. */
const seen = { shape: "", since: 0 };

/**
 * @param {number} [quiet] How long nothing may have happened. The page is always watched for a moment.
 * @param {() => boolean} [ready]
 */
export async function settle(quiet = QUIET, ready = () => true) {
  const start = performance.now();
  // Between two waits, requests are those of the pictures that were drawn.
  let requests = resources().length;
  for (let now = start; now - start < PATIENCE; now = performance.now()) {
    const { scrollWidth, scrollHeight } = document.documentElement;
    const shape = [document.getElementsByTagName("*").length, scrollWidth, scrollHeight].join();
    const fetching = [...awaitedRequests()].some(({ since }) => now - since < SLOWEST_ANSWER);
    const loading = fetching || document.readyState !== "complete" || document.fonts.status !== "loaded";
    if (shape !== seen.shape || requests !== resources().length || loading) {
      Object.assign(seen, { shape, since: now });
      requests = resources().length;
    } else if (now - seen.since >= quiet && now - start >= QUIET && ready()) return;
    await pause(QUIET / 4);
  }
}

/**
 * Tells whether the page has fetched and built about as much as it had when a note was made.
 * @param {import("./loaded.js").Loaded} then
 */
export function hasCaughtUp(then) {
  const { elements, requests } = loadedSoFar();
  return elements >= then.elements * 0.7 && then.requests.every((request) => requests.includes(request));
}

/**
 * Loads the lazy pictures around an area.
 * @param {(image: Element) => boolean} matters
 */
export async function loadImages(matters) {
  const late = [...document.images].filter((image) => !image.complete && matters(image));
  for (const image of late) image.loading = "eager";
  if (late.length) await Promise.race([Promise.allSettled(late.map((image) => image.decode())), pause(PATIENCE / 2)]);
}

/**
 * Takes what eases or slides into place to its end.
 * @param {import("../dom/tree.js").Root[]} roots
 */
export function finishAnimations(roots) {
  for (const animation of roots.flatMap((root) => root.getAnimations())) {
    const ends = animation.timeline instanceof DocumentTimeline && animation.effect?.getComputedTiming().endTime;
    if (animation.playState !== "running" || !Number.isFinite(ends)) continue;
    animation.playbackRate ||= 1;
    animation.finish();
  }
}
