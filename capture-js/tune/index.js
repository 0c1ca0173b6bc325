// Shows the task's open decisions on the real page. Only the visible preview is ever sent these messages.
import { findAnchor } from "../anchors/find.js";
import { locatorOf } from "../anchors/locator.js";
import { describe } from "../context/describe.js";
import { originOf } from "../context/origin.js";
import { select } from "../context/selector.js";
import { boundsOf, isShown, rounded, union } from "../dom/geometry.js";
import { allRoots, rootOf } from "../dom/tree.js";
import { hydrated, PageWatch } from "../markers/watch.js";
import { clipAround, pageAt } from "../picker/capture.js";
import { holdStill } from "../picker/hold.js";
import { baselineOf } from "../proof/baseline.js";
import { MOST_PARTS } from "../proof/handles.js";
import { finishAnimations } from "../proof/settle.js";
import { showStates } from "../proof/states.js";
import { overrides, setAside, untuned } from "./aside.js";
import { Override } from "./override.js";
import { beforeAndAfter } from "./pictures.js";
import { controlsOf } from "./read.js";

/** @import {ToPage} from "./protocol.js" */

const SEARCH_AGAIN_MS = 200;
const RESIZE_MS = 1000;

/**
 * @param {import("../bridge/connect.js").Link} link
 * @returns {Promise<{[Type in keyof ToPage]: (body: ToPage[Type]) => void}>}
 */
export async function start(link) {
  await hydrated();
  /** @type {PageWatch | undefined} */
  let watch;
  /** @type {string | undefined} */
  let told;
  let waiting = 0;
  /** @type {Override | undefined} The one that is being drawn, which new values must leave alone. */
  let posing;

  function follow() {
    waiting = 0;
    for (const override of overrides.values()) {
      override.find(link.route());
      if (override.elements[0]) watch?.root(rootOf(override.elements[0]));
    }
    const ids = [...overrides].filter(([, { elements }]) => elements.length).map(([id]) => id);
    if (told !== ids.join()) link.send("tune:found", { ids });
    told = ids.join();
  }

  // A target that was just replaced is found before the next paint. One that stays away is looked for less often.
  function changed() {
    if ([...overrides.values()].some(({ elements }) => elements[0]?.isConnected === false)) follow();
    else if (!waiting) waiting = setTimeout(follow, SEARCH_AGAIN_MS);
  }
  link.onRoute.add(follow);

  return {
    "tune:targets"({ targets }) {
      for (const [id, override] of overrides) {
        if (targets.some((target) => target.id === id)) continue;
        override.release();
        overrides.delete(id);
      }
      for (const { id, anchor } of targets) if (!overrides.has(id)) overrides.set(id, new Override(id, anchor));
      watch?.stop();
      watch = targets.length ? new PageWatch(() => {}, changed) : undefined;
      watch?.root(document);
      told = undefined;
      follow();
    },

    "tune:styles"({ id, styles }) {
      const override = overrides.get(id);
      if (!override) return;
      override.styles = styles;
      if (override !== posing) override.showNextFrame(styles);
    },

    "tune:reveal"({ id }) {
      const scroll = () => reveal(overrides.get(id)?.elements[0]);
      scroll();
      // On a phone the preview is about to shrink, to make room for the inspector.
      addEventListener("resize", scroll, { signal: AbortSignal.timeout(RESIZE_MS) });
    },

    "tune:read"({ call, anchor }) {
      const element = select(document, anchor.elements[0].selector ?? "") ?? findAnchor(document, anchor)?.elements[0];
      if (!element) return link.send("tune:read", { call });
      const [open] = [...overrides].find(([, { elements }]) => elements.length === 1 && elements[0] === element) ?? [];
      if (open) return link.send("tune:read", { call, open });
      try {
        link.send("tune:read", { call, controls: untuned(() => controlsOf(element)) });
      } catch (error) {
        link.send("tune:read", { call });
        throw error;
      }
    },

    async "tune:pictures"({ call, id, ...styles }) {
      follow();
      const override = overrides.get(id);
      if (!override?.elements.length) return link.send("tune:pictures", { call });
      posing = override;
      const pictures = await pictureOf(override, styles, link.route()).catch(() => ({}));
      posing = undefined;
      override.show(override.styles);
      link.send("tune:pictures", { call, ...pictures });
    },
  };
}

/** @param {Element | undefined} element */
function reveal(element) {
  element?.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
}

/**
 * @param {Override} override
 * @param {Pick<ToPage["tune:pictures"], "before" | "after">} styles
 * @param {string} route
 * @returns {Promise<import("./protocol.js").Pictures>}
 */
async function pictureOf(override, styles, route) {
  // A proposal's selector can match many elements, and each must get the values.
  const shown = override.elements.filter(isShown).slice(0, MOST_PARTS);
  const elements = shown.length ? shown : override.elements.slice(0, 1);
  const [element] = elements;
  const measure = () => union(elements.map((each) => boundsOf(each, document)));
  reveal(element);
  // The pointer may still lie on what it picked.
  const undo = [holdAtRest(), setAside(override)];
  try {
    const { described, bounds, baseline } = untuned(() => ({
      described: { ...describe(element, document), locator: locatorOf(element, document) },
      bounds: rounded(measure()),
      baseline: baselineOf(
        elements.map((each) => ({ element: each })),
        { tuned: true },
      ),
    }));
    const { clip, before, after } = await beforeAndAfter(
      styles,
      (each) => override.show(each),
      () => clipAround(measure()),
    );
    const page = pageAt(route);
    const target = { ...described, ...(await originOf(element)) };
    return { before, after, baseline, anchor: { kind: "element", page, bounds, clip, elements: [target] } };
  } finally {
    for (const step of undo) step();
  }
}

/** Holds the page with nothing hovered or focused, as a load shows it. */
function holdAtRest() {
  const roots = allRoots(document);
  const letGo = holdStill(roots);
  showStates(roots, []);
  finishAnimations(roots);
  return letGo;
}
