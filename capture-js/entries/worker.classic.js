// Appended to the app's service worker, so that the pages it answers by itself still get the bridge.

const events = /** @type {any} */ (self).FetchEvent.prototype;
const { respondWith } = events;
const MARK = "Proofpin-Bridge";

events.respondWith = function (/** @type {Response | Promise<Response>} */ answer) {
  /** @type {Request} */
  const request = this.request;
  if (request.url.startsWith(`${origin}/__proofpin/`)) {
    Promise.resolve(answer).catch(() => {});
    respondWith.call(this, fetch(request));
  } else {
    respondWith.call(this, request.mode === "navigate" ? Promise.resolve(answer).then(withBridge) : answer);
  }
};

/** @param {Response} response */
async function withBridge(response) {
  const { status, statusText } = response;
  const headers = new Headers(response.headers);
  if (headers.has(MARK) || !response.body || !headers.get("Content-Type")?.includes("html")) return response;
  headers.set(MARK, "1");
  const body = await response.clone().blob();
  const injected = await fetch("/__proofpin/inject", { method: "POST", headers, body }).catch(() => undefined);
  if (!injected?.ok) return response;
  for (const name of [
    "Content-Security-Policy",
    "Content-Security-Policy-Report-Only",
    "X-Frame-Options",
    "Content-Length",
  ]) {
    const value = injected.headers.get(name);
    if (value) headers.set(name, value);
    else headers.delete(name);
  }
  return new Response(injected.body, { status, statusText, headers });
}
