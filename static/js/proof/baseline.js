// Gives each new note its baseline: how its target looked, and whether a load alone shows it so.
import { fromPage, toPage } from "../bridge.js";
import { hear, one } from "../dom.js";
import { checks, isText, optional, shape } from "../messages.js";
import { checkHidden, submit } from "./hidden.js";

/** @import {Anchor, ToChrome} from "../../../capture-js/protocol.js" */

// Like its draft, a baseline outlives a reload.
const STORAGE = `proofpin:baseline:${location.pathname}`;
const PATIENCE = 3000;

/** @type {ToChrome["picked"] | undefined} */
let picked;
let answered = Promise.resolve();
let answer = () => {};
/** @type {{place: string, baseline: string} | null} */
let latest = JSON.parse(sessionStorage.getItem(STORAGE) ?? "null");
/** @type {Map<string, {anchor: Anchor, baseline: string}>} By the note that is being saved. */
const unsaved = new Map();
let rehearsals = Promise.resolve();

/** @param {Anchor} anchor */
const placeOf = ({ kind, page, bounds }) => JSON.stringify([kind, page.route, page.scroll, bounds]);

checks["proof:look"] = shape({ pick: Number.isFinite, baseline: optional(isText) });
fromPage("proof:look", ({ pick, baseline }) => {
  if (pick !== picked?.pick) return;
  latest = baseline ? { place: placeOf(picked.anchor), baseline } : null;
  answer();
  if (!baseline || baseline.length < 500_000) sessionStorage.setItem(STORAGE, JSON.stringify(latest));
});

/** @param {ToChrome["picked"]} next */
export function notePick(next) {
  picked = next;
  latest = null;
}

/** The page is read after its picture, so as not to hold that up. @param {ToChrome["picture"]} picture */
export function notePicture({ pick, png }) {
  if (pick !== picked?.pick || one("#player")?.dataset.plays) return;
  toPage("proof:look", { ...picked, pictureSize: png?.byteLength });
  answered = new Promise((resolve) => {
    answer = resolve;
    setTimeout(resolve, PATIENCE);
  });
}

/** @param {FormData} body That of a note which is about to be saved. */
export async function keepFor(body) {
  await answered;
  const anchor = JSON.parse(String(body.get("anchor")));
  if (latest?.place !== placeOf(anchor) || anchor.moment) return;
  unsaved.set(String(body.get("key")), { anchor, baseline: latest.baseline });
}

hear(one("#draft"), "accepted", () => {
  for (const [id, { anchor, baseline }] of unsaved) save(id, anchor, baseline).catch(reportError);
  unsaved.clear();
});

/**
 * @param {string} id
 * @param {Anchor} anchor
 * @param {string} baseline
 */
export async function save(id, anchor, baseline) {
  const path = `/notes/${id}/baseline`;
  const { handles, reach } = JSON.parse(baseline);
  if (!(await submit(path, { baseline })).ok || reach) return;
  const check = { id, round: 0, anchor, handles, expected: false, age: 0 };
  rehearsals = rehearsals.then(() =>
    checkHidden([check], false, ({ sighting }) => submit(path, { sighting }).catch(reportError)),
  );
}
