// Keeps half-typed text through reloads and live updates.

import { bequeathDrafts, tabID } from "./browser-tab.js";
import { all, on, randomID } from "./dom.js";

/**
 * @typedef {object} Kept
 * @property {string} text
 * @property {string} key The form's idempotency key: a retry after a reload is still a retry.
 * @property {string} [version] The version of the note when typing began, so that a newer one is not overwritten.
 * @property {boolean} rescue Whether the form can vanish for good.
 */

const STORAGE = `proofpin:typed:${location.pathname}:${tabID}`;

/** @type {Map<string, Kept>} By the form's action. */
const kept = new Map(JSON.parse(localStorage.getItem(STORAGE) ?? "[]"));

function persist() {
  if (kept.size) localStorage.setItem(STORAGE, JSON.stringify([...kept]));
  else localStorage.removeItem(STORAGE);
}

/** @param {HTMLFormElement} form */
const nameOf = (form) => form.getAttribute("action") ?? "";

/**
 * @param {HTMLFormElement} form
 * @returns {HTMLTextAreaElement | null}
 */
export const textBoxOf = (form) => form.querySelector("[data-keep]");

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 * @returns {HTMLInputElement | null}
 */
const hiddenField = (form, name) => form.querySelector(`input[name=${name}]`);

/**
 * Gives a form a new idempotency key, since it now says something else, and keeps what it says.
 * @param {HTMLFormElement} form
 * @param {{rebase?: boolean}} [options] With `rebase`, the next submit is meant for the version now on show.
 */
export function remember(form, { rebase } = {}) {
  const key = randomID();
  hiddenField(form, "key")?.setAttribute("value", key);
  const box = textBoxOf(form);
  if (!box) return;
  const version = (!rebase && kept.get(nameOf(form))?.version) || hiddenField(form, "version")?.value;
  if (box.value === box.defaultValue) kept.delete(nameOf(form));
  else kept.set(nameOf(form), { text: box.value, key, version, rescue: "rescue" in form.dataset });
  persist();
}

/**
 * Empties a form's text box, or puts back its saved text.
 * @param {HTMLFormElement} form
 */
export function forget(form) {
  const key = hiddenField(form, "key");
  if (key) key.value = randomID();
  if (textBoxOf(form)) form.reset();
  kept.delete(nameOf(form));
  persist();
}

/** @param {HTMLFormElement} form */
export function versionTypedOn(form) {
  return kept.get(nameOf(form))?.version;
}

/** Puts kept text back into its forms, and returns the texts whose forms have gone for good. */
export function restore() {
  const stranded = [];
  for (const [action, { text, key, rescue }] of kept) {
    const form = /** @type {HTMLFormElement[]} */ (all("form:has([data-keep])")).find((f) => nameOf(f) === action);
    const box = form && textBoxOf(form);
    if (box && box.value !== text) {
      box.value = text;
      hiddenField(form, "key")?.setAttribute("value", key);
      form.closest("details")?.setAttribute("open", "");
    } else if (!box && rescue && !document.querySelector("#pending [data-unloaded-before]")) {
      stranded.push(text);
      kept.delete(action);
      persist();
    }
  }
  return stranded;
}

export function startKeeping() {
  on("input", "form:has([data-keep])", (form) => remember(form));
  bequeathDrafts(() => kept.size > 0);
}
