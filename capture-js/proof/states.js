// A note can be made while something is hovered or has the focus. The picker flags those elements, and makes the page's
// rules follow the flags. A check raises the same flags.
import { allRoots, lineage } from "../dom/tree.js";
import { STATES } from "../picker/hold.js";

const INHERITED = /hover|within/;

/** @param {string} state */
const flagOf = (state) => `data-proofpin-${state}`;

/** @param {import("../dom/tree.js").Root[]} roots @param {string} state */
const flagged = (roots, state) => roots.flatMap((root) => [...root.querySelectorAll(`[${flagOf(state)}]`)]);

/** @returns {[string, Element][]} The innermost element in each state. */
export function heldStates() {
  const roots = allRoots(document);
  return STATES.flatMap((state) => {
    const element = flagged(roots, state).at(-1);
    return element && !element.matches("html,body") ? [[state, element]] : [];
  });
}

/**
 * Works only while the page is held still.
 * @param {import("../dom/tree.js").Root[]} roots
 * @param {[string, Element | undefined][]} states
 */
export function showStates(roots, states) {
  for (const state of STATES) for (const element of flagged(roots, state)) element.removeAttribute(flagOf(state));
  for (const [state, element] of states) {
    if (!element) continue;
    for (const each of INHERITED.test(state) ? lineage(element, document) : [element])
      each.setAttribute(flagOf(state), "");
  }
}
