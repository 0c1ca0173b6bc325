// A fragment that only replaces <data> elements shows nothing: it carries state for a script. A drag sends one in each
// frame, so they skip the swap and all that listens for one.
import { all, emit } from "./dom.js";

const ONLY_STATE = /^(?:<hx-partial [^>]*><data [^>]*><\/data><\/hx-partial>)+$/;
const parser = document.createElement("template");

/** @param {string} html */
export const isState = (html) => ONLY_STATE.test(html);

/**
 * @param {string} html
 * @returns {HTMLDataElement[]}
 */
export function stateIn(html) {
  parser.innerHTML = html;
  return all("data", parser.content);
}

/** Emits `stated` on each element that gets a value. @param {string} html */
export function showState(html) {
  for (const { id, value } of stateIn(html)) {
    const holder = document.getElementById(id);
    if (!holder) continue;
    holder.setAttribute("value", value);
    emit(holder, "stated", value);
  }
}
