// The chrome's end of the bridge. The framed page is untrusted: a message that fails its check is dropped.
import { post, receive } from "../../capture-js/protocol.js";
import { emit } from "./dom.js";
import { checked } from "./messages.js";
import { t } from "./texts.js";

/**
 * @typedef {import("../../capture-js/protocol.js").ToPage} ToPage
 * @typedef {import("../../capture-js/protocol.js").ToChrome} ToChrome
 */

/** Null in a task with no source. */
export const frame = /** @type {HTMLIFrameElement} */ (document.getElementById("preview"));

/** @type {Map<string, ((body: any) => void)[]>} */
const listeners = new Map();

/**
 * @template {keyof ToChrome} K
 * @param {K} type
 * @param {(body: ToChrome[K]) => void} listener
 */
export function fromPage(type, listener) {
  listeners.set(type, [...(listeners.get(type) ?? []), listener]);
}

/**
 * @template {keyof ToPage} K
 * @param {K} type
 * @param {ToPage[K]} body
 */
export function toPage(type, body) {
  if (frame?.contentWindow) post(frame.contentWindow, frame.dataset.origin ?? "", type, body);
}

export function greet() {
  toPage("hello", { markerLabel: t("marker") });
}

/**
 * Turns a box in the page's viewport into one in the chrome's.
 * @param {import("../../capture-js/protocol.js").Rect} rect
 */
export function onScreen({ x, y, width, height }) {
  const shown = frame.getBoundingClientRect();
  const scale = shown.width / frame.offsetWidth;
  return new DOMRect(shown.x + x * scale, shown.y + y * scale, width * scale, height * scale);
}

/** Emits `document` on the frame whenever a new document answers, which has none of what the last one was sent. */
export function startBridge() {
  let born = Number.NaN;
  addEventListener("message", (event) => {
    const { origin, data } = event;
    // What a document posts as it unloads arrives with no window, so there its birth identifies it.
    const lastWords = !event.source && data?.type === "leaving" && data.body?.born === born;
    const source = lastWords ? frame.contentWindow : event.source;
    const message = checked(receive({ source, origin, data }, frame.contentWindow, frame.dataset.origin ?? ""));
    if (!message) return;
    if (message.type === "page" && message.body.born !== born) {
      born = message.body.born;
      emit(frame, "document");
    }
    for (const listener of listeners.get(message.type) ?? []) listener(message.body);
  });
  frame.addEventListener("load", greet);
  // The page may have loaded before this script did.
  greet();
}
