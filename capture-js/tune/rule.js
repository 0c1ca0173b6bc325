// Sets styles from a sheet of our own, so that the page's sheets and style attributes are never written to.
import { viewOf } from "../dom/tree.js";

/** @import {Styles} from "./protocol.js" */

/** Outweighs the page's own important rules. */
const HEAVY = ":not(#proofpin#proofpin#proofpin)";

export class Rule {
  #root;
  #sheet;
  #style;

  /**
   * @param {import("../dom/tree.js").Root} root
   * @param {string} selector
   */
  constructor(root, selector) {
    this.#root = root;
    this.#sheet = new (viewOf(root).CSSStyleSheet)();
    this.#sheet.insertRule(`${selector}${HEAVY}{}`);
    this.#style = /** @type {CSSStyleRule} */ (this.#sheet.cssRules[0]).style;
  }

  /** @param {Styles} styles */
  set(styles) {
    this.#style.cssText = "";
    for (const [property, value] of Object.entries(styles)) this.#style.setProperty(property, value, "important");
    this.adopt();
  }

  /** @param {boolean} disabled */
  disable(disabled) {
    this.#sheet.disabled = disabled;
  }

  /** A page that assigns its own list of sheets drops ours. */
  adopt() {
    const sheets = this.#root.adoptedStyleSheets;
    if (!sheets.includes(this.#sheet)) this.#root.adoptedStyleSheets = [...sheets, this.#sheet];
  }

  remove() {
    this.#root.adoptedStyleSheets = this.#root.adoptedStyleSheets.filter((sheet) => sheet !== this.#sheet);
  }
}

/**
 * Ends the transitions that a change of styles began, so that what is measured or drawn next has arrived.
 * @param {Element} element
 */
export function endTransitions(element) {
  for (const animation of element.getAnimations({ subtree: true })) {
    if ("transitionProperty" in animation && animation.playbackRate) animation.finish();
  }
}
