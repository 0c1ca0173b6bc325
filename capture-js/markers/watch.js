import { EDITS, isOurDoing } from "../dom/tree.js";

const MOVES = ["scroll", "load", "transitionend", "animationend"];
const HYDRATION_MS = 3000;

/** A framework that is still hydrating would trip over what we add. A page that never finishes gets it anyway. */
export async function hydrated() {
  if (document.readyState === "complete") return;
  await new Promise((resolve) => {
    addEventListener("load", resolve);
    setTimeout(resolve, HYDRATION_MS);
  });
}

/** Reports when the things in a page may have moved or changed. It costs nothing while the page is still. */
export class PageWatch {
  #moved;
  #changed;
  #stopped = new AbortController();
  #sizes;
  #mutations;

  /**
   * @param {() => void} moved
   * @param {() => void} changed
   */
  constructor(moved, changed) {
    this.#moved = moved;
    this.#changed = changed;
    this.#sizes = new ResizeObserver(moved);
    this.#mutations = new MutationObserver((records) => {
      if (!records.every(isOurDoing)) changed();
    });
    const { signal } = this.#stopped;
    addEventListener("resize", changed, { signal });
    document.fonts.addEventListener("loadingdone", moved, { signal });
  }

  /** @param {import("../dom/tree.js").Root} root */
  root(root) {
    const options = { capture: true, passive: true, signal: this.#stopped.signal };
    for (const type of MOVES) root.addEventListener(type, type === "load" ? this.#changed : this.#moved, options);
    root.addEventListener("toggle", this.#changed, options);
    this.#mutations.observe(root, EDITS);
  }

  /** @param {Element[]} elements */
  sizesOf(elements) {
    this.#sizes.disconnect();
    for (const element of [document.documentElement, ...elements]) this.#sizes.observe(element);
  }

  stop() {
    this.#stopped.abort();
    this.#sizes.disconnect();
    this.#mutations.disconnect();
  }
}
