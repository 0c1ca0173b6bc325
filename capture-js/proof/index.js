import { boundsOf, union } from "../dom/geometry.js";
import { layer } from "../overlay/layer.js";
import { checkHidden } from "./hidden.js";
import { lookOf } from "./look.js";
import { checkShown, Lookout } from "./shown.js";
import { isTuned } from "./states.js";
import { handlesOf, pickedParts } from "./target.js";

/**
 * @param {import("../bridge/connect.js").Link} link
 * @returns {import("../bridge/connect.js").Handlers}
 */
export function start(link) {
  /** @type {Lookout | undefined} */
  let lookout;
  const isUsed = watchUse();
  return {
    "proof:look"({ pick, anchor, pictureSize }) {
      const parts = pickedParts(anchor);
      if (!parts.length) return link.send("proof:look", { pick });
      const boxes = parts.map(({ element }) => boundsOf(/** @type {Element} */ (element), document));
      const bounds = anchor.kind === "element" ? union(boxes) : anchor.bounds;
      const seen = { ...lookOf(parts, bounds, { region: anchor.kind === "region" }), pictureSize };
      const reach = isUsed() || isTuned() ? undefined : "load";
      link.send("proof:look", { pick, baseline: JSON.stringify({ handles: handlesOf(parts), seen, reach }) });
    },
    "proof:check": (request) => checkHidden(request, link.route, (report) => link.send("proof:check", report)),
    "proof:watch"(request) {
      lookout ??= new Lookout(link.route, (report) => link.send("proof:watch", report));
      lookout.watch(request);
    },
    "proof:now": async ({ check }) => link.send("proof:now", await checkShown(check, link.route())),
  };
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
