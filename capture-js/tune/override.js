// One decision's hold on the page: which elements it tunes now, and with what.
import { findAnchor } from "../anchors/find.js";
import { samePage } from "../anchors/route.js";
import { select } from "../context/selector.js";
import { rootOf } from "../dom/tree.js";
import { endTransitions, Rule } from "./rule.js";

/** @import {Styles} from "./protocol.js" */

export class Override {
  /** @type {Element[]} */
  elements = [];
  /** @type {Styles} */
  styles = {};

  #anchor;
  #attribute;
  #frame = 0;
  #pauses = 0;
  /** @type {Rule | undefined} */
  #rule;

  /**
   * @param {string} id
   * @param {import("../protocol.js").Anchor} anchor
   */
  constructor(id, anchor) {
    this.#anchor = anchor;
    this.#attribute = `data-proofpin-tune-${id.replace(/\W/g, "-")}`;
  }

  /**
   * Follows the target through a hot reload or a change of route.
   * @param {string} route
   */
  find(route) {
    const found = samePage(this.#anchor.page.route, route) ? this.#search() : [];
    const same = found.length === this.elements.length && found.every((element, at) => element === this.elements[at]);
    if (!same) {
      this.release();
      this.elements = found;
      this.#rule = found[0] && new Rule(rootOf(found[0]), `[${this.#attribute}]`);
    }
    // A framework that morphs the page takes away attributes that it does not know.
    for (const element of found) element.toggleAttribute(this.#attribute, true);
    if (same) this.#rule?.adopt();
    else this.show(this.styles);
  }

  /** @returns {Element[]} */
  #search() {
    const [{ locator, selector = "" }] = this.#anchor.elements;
    if (locator) {
      const kept = this.elements[0]?.isConnected && this.elements[0].ownerDocument.defaultView;
      return kept ? this.elements : (findAnchor(document, this.#anchor)?.elements ?? []);
    }
    try {
      if (!selector.includes(" >>> ")) return [...document.querySelectorAll(selector)];
      const element = select(document, selector);
      return element ? [element] : [];
    } catch {
      return []; // An agent's selector need not be valid.
    }
  }

  /** @param {Styles} styles */
  show(styles) {
    this.#rule?.set(styles);
    this.#apply();
  }

  /** Lets the app's own styles through, whatever values arrive meanwhile. @returns {() => void} Ends that. */
  pause() {
    this.#pauses++;
    this.#apply();
    return () => {
      this.#pauses--;
      this.#apply();
    };
  }

  #apply() {
    this.#rule?.disable(this.#pauses > 0);
    for (const element of this.elements) endTransitions(element);
  }

  /** Like `show`, but works out styles once a frame however many values arrive. @param {Styles} styles */
  showNextFrame(styles) {
    this.#rule?.set(styles);
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.elements.forEach(endTransitions));
  }

  release() {
    this.#rule?.remove();
    for (const element of this.elements) element.removeAttribute(this.#attribute);
    for (const element of this.elements) endTransitions(element);
    this.elements = [];
    this.#rule = undefined;
  }
}
