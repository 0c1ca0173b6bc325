// Runs before the app's code, in the frame that checks notes. No attribute keeps a frame from taking the focus.
import { intercept } from "../browsing/address.js";

export const UNSEEN_FRAME = "proofpin-check";

// The first script and the modules are separate bundles, so they meet on the window.
const AWAITED = Symbol.for("proofpin.awaited");

/** @returns {Set<{since: number}>} The app's requests that have no answer yet. Only this frame counts them. */
export const awaitedRequests = () => /** @type {any} */ (window)[AWAITED] ?? new Set();

function countRequests() {
  const awaited = new Set();
  Object.defineProperty(window, AWAITED, { value: awaited });
  const begin = () => {
    const request = { since: performance.now() };
    awaited.add(request);
    return () => awaited.delete(request);
  };
  const send = fetch;
  window.fetch = (...request) => send(...request).finally(begin());
  intercept(XMLHttpRequest.prototype, "send", (_, request) => request.addEventListener("loadend", begin()));
}

export function stayUnseen() {
  /** @type {Window} */
  let view = window;
  while (view.frameElement) view = view.parent;
  if (view.name !== UNSEEN_FRAME) return;
  countRequests();
  const nothing = () => {};
  for (const owner of [window, HTMLElement.prototype, SVGElement.prototype]) owner.focus = nothing;
  for (const owner of [HTMLInputElement.prototype, HTMLTextAreaElement.prototype]) owner.select = nothing;
  // A dialog focuses itself as it opens, unless it is inert.
  for (const method of ["show", "showModal"]) {
    intercept(HTMLDialogElement.prototype, method, (_, dialog) => {
      dialog.inert = true;
      queueMicrotask(() => dialog.removeAttribute("inert"));
    });
  }
}
