// Checks notes in the page that the person is using, for targets that exist only in some state.
import { samePage } from "../anchors/route.js";
import { Survey } from "../anchors/survey.js";
import { isShown, overlap, viewportOf } from "../dom/geometry.js";
import { allRoots, EDITS } from "../dom/tree.js";
import { layer } from "../overlay/layer.js";
import { holdStill } from "../picker/hold.js";
import { setAside, untuned } from "../tune/aside.js";
import { follow } from "./follow.js";
import { aroundOf } from "./look.js";
import { finishAnimations, settle } from "./settle.js";
import { reportOf, sightingOf, tickingIn } from "./sight.js";
import { showStates } from "./states.js";
import { find, targetOf } from "./target.js";

/** @import {Check, Report} from "./protocol.js" */

const EVERY = 400;
const LABELS = /^(a|button|label|th|h[1-6])$/;

const isBusy = () => layer.classList.contains("picking");

/**
 * A label that has the target's place among the same words is the target, however it was reworded. A larger box there
 * could be another dialog or step.
 * @param {Check} check
 */
function isInPlace({ handles }) {
  const [{ trail } = {}, other] = handles?.parts ?? [];
  const element = trail && !other ? follow(trail).element : undefined;
  return !!element && LABELS.test(element.localName) && isShown(element) && aroundOf(element) === handles?.around;
}

/**
 * @param {Check} asked
 * @param {string} route
 */
export async function checkShown(asked, route) {
  await settle();
  const check = { ...asked, expected: asked.expected || isInPlace(asked) };
  const ticking = await tickingIn(() => [targetOf(check)]);
  if (isBusy() || !samePage(check.anchor.page.route, route)) return reportOf(check, {}, false);
  const roots = allRoots(document);
  finishAnimations(roots);
  const letGo = holdStill(roots);
  const resume = setAside();
  try {
    const states = Object.entries(check.handles?.states ?? {});
    showStates(
      roots,
      states.map(([state, handle]) => [state, find(handle, false).element]),
    );
    finishAnimations(roots);
    return await reportOf(check, sightingOf(check, targetOf(check), ticking), true);
  } finally {
    showStates(roots, []);
    letGo();
    resume();
  }
}

/** Makes each check when its target comes into view. */
export class Lookout {
  /** @type {{check: Check, askedAt: number}[]} */
  #waiting = [];
  /** @type {Map<string, string>} How each check's target was when it was last reported. */
  #reported = new Map();
  #timer = 0;
  #stirred = true;
  #observer = new MutationObserver(() => this.#stir());
  #route;
  #tell;

  /**
   * @param {() => string} route
   * @param {(report: Report) => void} tell
   */
  constructor(route, tell) {
    this.#route = route;
    this.#tell = tell;
    // Scrolling, hovering and popovers show things without a change to the DOM.
    for (const type of ["scroll", "pointerover", "focusin", "toggle", "input", "resize"]) {
      addEventListener(type, () => this.#stir(), { capture: true, passive: true });
    }
  }

  /** @param {import("./protocol.js").ToPage["proof:watch"]} request */
  watch({ checks, reloads }) {
    const updates =
      reloads || document.querySelector("script:is([src*='@vite/client'],[src*='/_next/'],[src*=webpack])");
    // A page that does not update itself shows the agent's work only once it has been loaded again.
    this.#waiting = checks
      .map((check) => ({ check, askedAt: performance.now() - check.age }))
      .filter(({ askedAt }) => updates || askedAt < 0);
    this.#observer.disconnect();
    if (!this.#waiting.length) return;
    this.#observer.observe(document, EDITS);
    this.#stir();
  }

  #stir() {
    this.#stirred = true;
    if (this.#waiting.length) this.#timer ||= setTimeout(() => this.#look(), EVERY);
  }

  async #look() {
    this.#stirred = false;
    try {
      for (const check of this.#inView()) this.#tell(await checkShown(check, this.#route()));
    } finally {
      this.#timer = 0;
      if (this.#stirred) this.#stir();
    }
  }

  #inView() {
    if (isBusy()) return [];
    const survey = new Survey();
    return this.#waiting
      .map(({ check }) => check)
      .filter((check) => {
        const { page } = check.anchor;
        if (!samePage(page.route, this.#route()) || page.viewport.width !== innerWidth) return false;
        const inPlace = isInPlace(check);
        const target = targetOf({ ...check, expected: check.expected || inPlace }, survey);
        if (!(target.certain || inPlace) || !overlap(target.bounds(), viewportOf(document))) return false;
        // The server may want another state. The same one is not worth telling twice.
        const key = `${check.id} ${check.round}`;
        const now = JSON.stringify(untuned(() => sightingOf(check, target)).look?.parts);
        return this.#reported.get(key) !== now && this.#reported.set(key, now);
      });
  }
}
