// Holds the page as it is: what is hovered stays hovered, what has focus keeps it, and animations stand still.
import { SEALED } from "../dom/hit.js";
import { focusedIn, innerRoot, viewOf } from "../dom/tree.js";

/**
 * @typedef {import("../dom/tree.js").Root} Root
 * @typedef {(() => void)[]} Undo
 */

export const STATES = ["hover", "focus-within", "focus-visible", "focus"];
// Escapes and strings are matched so that they are passed over: `.md\:hover\:x` names a class.
const STATE = new RegExp(String.raw`\\.|"[^"]*"|:(${STATES.join("|")})(?![\w-])`, "g");

/**
 * @param {Root[]} roots
 * @returns {() => void} Lets go.
 */
export function holdStill(roots) {
  /** @type {Undo} */
  const undo = [];
  const focused = focusedIn(roots[0]);
  // Everything is read before anything is written, so that styles are worked out once.
  const animations = roots.flatMap((root) => root.getAnimations());
  for (const animation of animations) {
    // Unlike pause(), this leaves animation-play-state in charge afterwards.
    if (animation.playState === "running") override(animation, "playbackRate", 0, undo);
  }
  for (const root of roots) {
    for (const state of STATES) {
      for (const element of root.querySelectorAll(`:${state}`)) flag(element, `data-proofpin-${state}`, undo);
    }
    for (const frame of root.querySelectorAll("iframe,embed,object")) if (!innerRoot(frame)) flag(frame, SEALED, undo);
  }
  for (const root of roots) {
    for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) pinStates(sheet, undo);
  }
  return () => {
    // Focus that was lost meanwhile comes back, unless the chrome has it.
    if (document.hasFocus()) /** @type {HTMLElement | undefined} */ (focused)?.focus?.({ preventScroll: true });
    for (const step of undo.reverse()) step();
  };
}

/**
 * Makes rules for a state follow our attribute, which has the same specificity, instead of the pointer and focus.
 * @param {CSSStyleSheet | CSSGroupingRule} parent
 * @param {Undo} undo
 */
function pinStates(parent, undo) {
  for (const rule of /** @type {Iterable<CSSStyleRule & CSSImportRule>} */ (rulesOf(parent))) {
    const selector = rule.selectorText;
    if (selector?.includes(":hover") || selector?.includes(":focus")) {
      const pinned = selector.replace(STATE, (match, state) => (state ? `[data-proofpin-${state}]` : match));
      if (pinned !== selector) override(rule, "selectorText", pinned, undo);
    }
    if (rule.styleSheet || rule.cssRules?.length) pinStates(rule.styleSheet ?? rule, undo);
  }
}

/** @param {CSSStyleSheet | CSSGroupingRule} parent */
function rulesOf(parent) {
  try {
    return parent.cssRules;
  } catch {
    return []; // A sheet from another origin cannot be read.
  }
}

/**
 * Keeps focus traps from taking the focus back from the chrome's comment box.
 * @param {Root[]} roots
 * @returns {() => void} Lets go.
 */
export function disarmFocus(roots) {
  /** @type {Undo} */
  const undo = [];
  for (const view of new Set(roots.map(viewOf))) {
    if (!view) continue;
    for (const owner of [view, view.HTMLElement.prototype, view.SVGElement.prototype]) {
      override(owner, "focus", () => {}, undo);
    }
  }
  return () => {
    for (const step of undo) step();
  };
}

/**
 * @param {any} owner
 * @param {string} property
 * @param {unknown} value
 * @param {Undo} undo
 */
function override(owner, property, value, undo) {
  const original = owner[property];
  Reflect.set(owner, property, value);
  undo.push(() => Reflect.set(owner, property, original));
}

/**
 * @param {Element} element
 * @param {string} attribute
 * @param {Undo} undo
 */
function flag(element, attribute, undo) {
  element.setAttribute(attribute, "");
  undo.push(() => element.removeAttribute(attribute));
}
