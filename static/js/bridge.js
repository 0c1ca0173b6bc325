// The chrome's end of the bridge. The framed page is untrusted: a message that fails its check is dropped.
import { post, receive } from "../../capture-js/protocol.js";
import { checks } from "./messages.js";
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

export function startBridge() {
  addEventListener("message", (event) => {
    const message = receive(event, frame.contentWindow, frame.dataset.origin ?? "");
    if (!message || !Object.hasOwn(checks, message.type)) return;
    if (!checks[/** @type {keyof ToChrome} */ (message.type)](message.body)) return;
    for (const listener of listeners.get(message.type) ?? []) listener(message.body);
  });
  frame.addEventListener("load", greet);
  // The page may have loaded before this script did.
  greet();
}
