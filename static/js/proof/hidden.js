// A second frame of the preview, which nobody sees or hears.
import { UNSEEN_FRAME } from "../../../capture-js/proof/unseen.js";
import { post, receive } from "../../../capture-js/protocol.js";
import { frame as preview } from "../bridge.js";
import { checked, checks, isPicture, isText, shape } from "../messages.js";
import { inTask, postTo } from "../server.js";

/** @import {Check, Report} from "../../../capture-js/proof/protocol.js" */

const SILENCE = 25_000;
const LOADS = 8;

const isReport = shape({
  id: isText,
  round: Number.isInteger,
  sighting: isText,
  png: isPicture,
});
Object.assign(checks, { "proof:check": isReport, "proof:watch": isReport, "proof:now": isReport });

/**
 * @param {string} path Under the task.
 * @param {Record<string, string | number | Blob | undefined>} fields
 */
export function submit(path, fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    if (value !== undefined) body.set(name, value instanceof Blob ? value : String(value));
  }
  return postTo(inTask(path), body);
}

/** @param {Check} check */
function openFrame({ anchor: { page }, handles }) {
  const frame = Object.assign(document.createElement("iframe"), { className: "checker", inert: true, tabIndex: -1 });
  frame.name = UNSEEN_FRAME;
  frame.ariaHidden = "true";
  frame.sandbox.value = "allow-scripts allow-same-origin";
  frame.allow = "autoplay 'none'";
  // A decision that an agent proposed may never have been seen in a viewport.
  const [width, height] = [
    page.viewport.width || preview.clientWidth,
    page.viewport.height || preview.clientHeight,
  ].map((side) => Math.min(side, 8192));
  Object.assign(frame.style, { width: `${width}px`, height: `${height}px` });
  // Some browsers give a framed page its frame's colour scheme.
  if (handles?.dark) frame.style.colorScheme = "dark";
  frame.src = preview.dataset.origin + page.route;
  document.body.append(frame);
  return frame;
}

/**
 * Loads a page once, and reports on each check. One that the page does not answer is reported as broken.
 * @param {Check[]} batch They share a route and a viewport.
 * @param {boolean} pictures
 * @param {(report: Report) => void} tell
 * @returns {Promise<void>}
 */
export function checkHidden(batch, pictures, tell) {
  const origin = preview.dataset.origin ?? "";
  const left = new Map(batch.map((check) => [check.id, check]));
  const frame = openFrame(batch[0]);
  const over = new AbortController();
  let [born, loads, timer] = [0, 0, 0];

  function finish() {
    clearTimeout(timer);
    frame.remove();
    for (const { id, round } of left.values()) tell({ id, round, sighting: JSON.stringify({ obstacle: "broken" }) });
    over.abort();
  }
  /** @param {number} patience */
  function expectAnswer(patience) {
    clearTimeout(timer);
    timer = setTimeout(finish, patience);
  }

  /** @param {MessageEvent} event */
  function hear(event) {
    const { type, body } = checked(receive(event, frame.contentWindow, origin)) ?? {};
    if (type === "page" && body.born !== born && frame.contentWindow) {
      // A hot reload can replace the document midway.
      born = body.born;
      if (++loads > LOADS) return finish();
      post(frame.contentWindow, origin, "proof:check", { checks: [...left.values()], pictures });
    } else if (type === "proof:check" && left.get(body.id)?.round === body.round) {
      left.delete(body.id);
      tell(body);
    } else return;
    if (left.size) expectAnswer(SILENCE);
    else finish();
  }

  addEventListener("message", hear, { signal: over.signal });
  // A page with the bridge has spoken by the time it has loaded.
  frame.onload = () => born || expectAnswer(3000);
  expectAnswer(SILENCE);
  return new Promise((resolve) => over.signal.addEventListener("abort", () => resolve()));
}
