import { randomID } from "./dom.js";

const CLOSED = `proofpin:closed:${location.pathname}:`;

/**
 * Names this tab's drafts. It lasts through reloads, and a new tab takes over from one that closed with drafts in it.
 * @type {string}
 */
export const tabID =
  sessionStorage.getItem("proofpin:tab") ??
  Object.keys(localStorage)
    .find((key) => key.startsWith(CLOSED))
    ?.slice(CLOSED.length) ??
  randomID();

sessionStorage.setItem("proofpin:tab", tabID);

/** @param {() => boolean} hasDrafts */
export function bequeathDrafts(hasDrafts) {
  addEventListener("pageshow", () => localStorage.removeItem(CLOSED + tabID));
  addEventListener("pagehide", () => {
    if (hasDrafts()) localStorage.setItem(CLOSED + tabID, "");
  });
}
