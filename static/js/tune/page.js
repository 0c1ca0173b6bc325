// The chrome's side of tuning the app's page.
import { samePage } from "../../../capture-js/anchors/route.js";
import { frame, fromPage, toPage } from "../bridge.js";
import { currentRoute, goTo } from "../browsing.js";
import { hear } from "../dom.js";
import { isConnected } from "../lost.js";
import { checks, isPicture, isText, listOf, optional, shape } from "../messages.js";

/**
 * @import {Decision} from "./decision.js"
 * @import {Pictures, ToChrome, ToPage} from "../../../capture-js/tune/protocol.js"
 */

const ANSWER_WITHIN = 20_000;
const ARRIVE_WITHIN = 5000;

Object.assign(checks, {
  "tune:read": shape({ call: Number.isFinite, controls: optional(Array.isArray), open: optional(isText) }),
  "tune:found": shape({ ids: listOf(isText) }),
  "tune:pictures": shape({ call: Number.isFinite, baseline: optional(isText), before: isPicture, after: isPicture }),
});

/** @type {Map<number, (answer: any) => void>} */
const calls = new Map();
let lastCall = 0;
for (const type of /** @type {const} */ (["tune:read", "tune:pictures"])) {
  fromPage(type, (answer) => calls.get(answer.call)?.(answer));
}

/**
 * Asks the page, whose answer is empty if it does not come.
 * @template {"tune:read" | "tune:pictures"} K
 * @param {K} type
 * @param {Omit<ToPage[K], "call">} body
 * @returns {Promise<Partial<ToChrome[K]>>}
 */
export function ask(type, body) {
  const call = ++lastCall;
  toPage(type, /** @type {any} */ ({ ...body, call }));
  return new Promise((resolve) => {
    calls.set(call, resolve);
    setTimeout(resolve, ANSWER_WITHIN, {});
  }).finally(() => calls.delete(call));
}

/** @param {Decision} decision */
const isOnThisSource = ({ definition }) => definition.anchor?.page.location === (frame?.dataset.location ?? null);

/** @type {string[] | undefined} The decisions whose element the page has, once it has said. */
let found;
/** @type {Map<string, string>} What the document in the frame was last told, by subject. */
const told = new Map();
/** The decision to scroll to as soon as its element is there. */
let awaited = "";
/** @type {(() => void) | undefined} */
let arrived;

/** @param {Decision} decision */
export const isLost = (decision) =>
  Boolean(decision.definition.anchor) && (!isOnThisSource(decision) || found?.includes(decision.id) === false);

/** @param {() => void} changed */
export function startPage(changed) {
  if (!frame) return;
  hear(frame, "document", () => {
    told.clear();
    found = undefined;
  });
  fromPage("page", () => queueMicrotask(changed));
  fromPage("tune:found", ({ ids }) => {
    found = ids;
    if (ids.includes(awaited)) {
      toPage("tune:reveal", { id: awaited });
      awaited = "";
      arrived?.();
    }
    changed();
  });
}

/** @param {Decision[]} decisions Every one that is known. */
export function showOnPage(decisions) {
  if (!isConnected()) return;
  const live = decisions.filter((decision) => decision.outbox && isOnThisSource(decision));
  const ids = live.map(({ id }) => id).join();
  // A page that is never tuned never loads the code for it.
  if (ids !== (told.get("") ?? "")) {
    const targets = live.flatMap(({ id, definition: { anchor } }) => (anchor ? { id, anchor } : []));
    toPage("tune:targets", { targets });
    told.set("", ids);
  }
  for (const decision of live) {
    const styles = decision.styles();
    const summary = JSON.stringify(styles);
    if (summary !== told.get(decision.id)) toPage("tune:styles", { id: decision.id, styles });
    told.set(decision.id, summary);
  }
}

/** Scrolls to a decision's element, now or as soon as the page has it. @param {Decision} decision */
export function scrollTo({ id }) {
  awaited = found?.includes(id) ? "" : id;
  if (!awaited) toPage("tune:reveal", { id });
}

/**
 * Brings a decision's element into view, on its own route. It resolves when that is done, or given up.
 * @param {Decision} decision
 * @returns {Promise<void>}
 */
export async function reveal(decision) {
  const route = decision.definition.anchor?.page.route;
  if (!route || !isOnThisSource(decision)) return;
  scrollTo(decision);
  if (!awaited) return;
  if (!samePage(route, currentRoute())) goTo(route);
  await new Promise((resolve) => {
    arrived = () => resolve(undefined);
    setTimeout(resolve, ARRIVE_WITHIN);
  });
}

/**
 * @param {Decision} decision
 * @param {Pick<ToPage["tune:pictures"], "before" | "after">} styles
 * @returns {Promise<Pictures>}
 */
export async function picturesOnPage(decision, styles) {
  if (!decision.warned) await reveal(decision);
  return found?.includes(decision.id) ? ask("tune:pictures", { id: decision.id, ...styles }) : {};
}
