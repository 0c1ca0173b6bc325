// A rebuilt page starts its animations afresh and has its popovers shut. This puts both as they were at a moment.
import { allRoots } from "../dom/tree.js";
import { countAt, isMutation } from "./events.js";
import { EVENT, TAGS } from "./protocol.js";

/**
 * @typedef {import("./events.js").Recorded} Recorded
 * @typedef {ReturnType<import("@rrweb/replay").Replayer["getMirror"]>} Mirror
 */

/** An animation whose start is not found this far back is taken to be over. */
const LONGEST_MS = 15_000;

/**
 * @param {Document} page
 * @param {Mirror} mirror
 * @param {Recorded[]} events
 * @param {number} at
 */
export function showPopovers(page, mirror, events, at) {
  const last = events.findLast(
    ({ type, data, timestamp }) => timestamp <= at && (type === EVENT.snapshot || data.tag === TAGS.popovers),
  );
  const open = Array.isArray(last?.data.payload) ? last.data.payload : [];
  for (const popover of /** @type {NodeListOf<HTMLElement>} */ (page.querySelectorAll("[popover]"))) {
    popover.togglePopover?.(open.includes(mirror.getId(popover)));
  }
}

/**
 * Stops each animation where it was. Held at its start, a toast that fades in could not be seen or picked.
 * @param {Document} page
 * @param {Mirror} mirror
 * @param {Recorded[]} events
 * @param {number} at
 * @returns {Animation[]} Those that go on when the replay does.
 */
export function holdAnimations(page, mirror, events, at) {
  const animations = allRoots(page).flatMap((root) => root.getAnimations());
  const starts = animations.length ? lastChanges(events, at) : undefined;
  return animations.filter((animation) => {
    const effect = /** @type {KeyframeEffect} */ (animation.effect);
    const start = starts?.get(mirror.getId(effect.target));
    const end = Number(effect.getComputedTiming().endTime);
    const elapsed = at - (start ?? at - LONGEST_MS);
    if (Number.isFinite(end) && (elapsed >= end || start === undefined)) {
      animation.finish();
      return false;
    }
    animation.pause();
    animation.currentTime = elapsed;
    return true;
  });
}

/**
 * Returns when each node was last added or given another class or state.
 * @param {Recorded[]} events
 * @param {number} at
 */
function lastChanges(events, at) {
  /** @type {Map<number, number>} */
  const changed = new Map();
  for (const event of events.slice(countAt(events, at - LONGEST_MS), countAt(events, at)).filter(isMutation)) {
    for (const { node } of event.data.adds ?? []) changed.set(node.id, event.timestamp);
    for (const { id, attributes } of event.data.attributes ?? []) {
      if (Object.keys(attributes).some((name) => name !== "style")) changed.set(id, event.timestamp);
    }
  }
  return changed;
}
