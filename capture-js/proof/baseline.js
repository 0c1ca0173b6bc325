// Reads how a picked target looks. It is part of every capture, so it stays apart from the code that checks.
import { boundsOf, union } from "../dom/geometry.js";
import { layer } from "../overlay/layer.js";
import { unstyled } from "../picker/restyle.js";
import { seenIn } from "../raster/early.js";
import { isTuned, overrides, untuned } from "../tune/aside.js";
import { handlesOf, pickedParts } from "./handles.js";
import { lookOf } from "./look.js";
import { heldStates } from "./states.js";

/**
 * @param {import("../bridge/connect.js").Link} link
 * @returns {import("../bridge/connect.js").Handlers}
 */
export function start(link) {
  const isUsed = watchUse();
  return {
    async "proof:look"({ pick, anchor, pictureSize }) {
      const parts = await pickedParts(anchor);
      if (!parts.length) return link.send("proof:look", { pick });
      // A script may have put the target there for a hover.
      const loads = !(isUsed() || seenIn(document)?.wheeled || heldStates().length || overrides.size);
      const tuned = parts.some(({ element }) => element && isTuned(element));
      const read = () => baselineOf(parts, { anchor, pictureSize, tuned, loads });
      link.send("proof:look", { pick, baseline: tuned ? untuned(read) : read() });
    },
  };
}

/**
 * @param {import("./look.js").Part[]} parts
 * @param {{anchor?: import("../protocol.js").Anchor, pictureSize?: number, tuned?: boolean, loads?: boolean}} [known]
 * `tuned` says that the note's picture shows a decision's values, and `loads` that a load alone shows the target.
 */
export function baselineOf(parts, { anchor, pictureSize, tuned, loads } = {}) {
  const boxes = parts.map(({ element }) => boundsOf(/** @type {Element} */ (element), document));
  const bounds = !anchor || anchor.kind === "element" ? union(boxes) : anchor.bounds;
  // The picker gives every element its own cursor.
  const seen = { ...unstyled(() => lookOf(parts, bounds, { region: anchor?.kind === "region" })), pictureSize };
  // Such a picture has no pixels to compare.
  if (tuned) Object.assign(seen, { areas: [], media: [] });
  return JSON.stringify({ handles: handlesOf(parts), seen, reach: loads ? "load" : undefined });
}

/** Tells whether the app may have had input. Until it has, another load shows the same page. */
function watchUse() {
  /** @type {Map<string, number> | undefined} */
  const counts = /** @type {any} */ (performance).eventCounts;
  // One press is the pick that this module was loaded for. The presses of later picks never get here.
  const picking = () => Number(layer.classList.contains("picking"));
  let used = !counts || Number(counts.get("pointerdown")) > picking() || Number(counts.get("keydown")) > 0;
  const use = () => {
    used = true;
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, use, { capture: true, passive: true });
  return () => used;
}
