// A player's page over the live preview, which goes on underneath with its state intact.
import { post, receive } from "../../../capture-js/protocol.js";
import { frame as live } from "../bridge.js";
import { emit, fromTemplate, hear } from "../dom.js";
import { checked } from "../messages.js";
import { t } from "../texts.js";

/**
 * @param {Promise<string>} events
 * @param {boolean} stored Whether they come from the server, and not from this tab.
 * @returns {import("../modes.js").Surface & {close: () => void}}
 */
export function openRewound(events, stored) {
  /** @type {HTMLIFrameElement} */
  const frame = fromTemplate("#player template", "iframe");
  const origin = live.dataset.origin ?? "";
  const messages = new EventTarget();
  const closed = new AbortController();
  /** @type {(type: string, body: unknown) => void} */
  const tell = (type, body) => {
    if (frame.contentWindow) post(frame.contentWindow, origin, type, body);
  };

  addEventListener(
    "message",
    (event) => {
      const message = checked(receive(event, frame.contentWindow, origin));
      if (message) emit(messages, message.type, message.body);
    },
    { signal: closed.signal },
  );
  const answered = new Promise((resolve) => messages.addEventListener("page", resolve));
  const ready = Promise.all([events, answered]).then(([json]) => {
    tell("hello", { markerLabel: t("marker") });
    tell("player:open", { events: json, pointing: Boolean(document.getElementById("tools")) });
  });
  frame.src = `${origin}/__proofpin/rewind${stored ? "?stored" : ""}`;
  live.after(frame);
  live.inert = true;

  return {
    frame,
    send: (type, body) => void ready.then(() => tell(type, body)),
    hear: (type, listener) => hear(messages, type, listener),
    close() {
      closed.abort();
      frame.remove();
      live.inert = false;
    },
  };
}
