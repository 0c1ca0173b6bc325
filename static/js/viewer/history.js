// Undo and Redo, of this tab's own changes to the frame on show.
import { scene } from "./scene.js";

/** @typedef {{undo: () => void, redo: () => void}} Deed */

/** @type {Map<string, {done: Deed[], undone: Deed[]}>} */
const byFrame = new Map();

export function history() {
  const own = byFrame.get(scene.frame) ?? { done: [], undone: [] };
  byFrame.set(scene.frame, own);
  return own;
}

/** @param {Deed} deed Something that has just been done. */
export function record(deed) {
  history().done.push(deed);
  history().undone = [];
}

/** @param {Deed} deed */
export function perform(deed) {
  deed.redo();
  record(deed);
}

export function undo() {
  const deed = history().done.pop();
  deed?.undo();
  if (deed) history().undone.push(deed);
}

export function redo() {
  const deed = history().undone.pop();
  deed?.redo();
  if (deed) history().done.push(deed);
}

/** What an agent has been sent cannot be taken back. */
export const forgetHistory = () => byFrame.clear();
