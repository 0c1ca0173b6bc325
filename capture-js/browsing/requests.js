import { at, hostOf, inPreview, intercept, parse } from "./address.js";

const OMIT_COOKIES = "Proofpin-Omit-Cookies";
const RELAYED = "__proofpin_to=";

/**
 * Sends through the preview the requests that would fail from its origin: those to the app's own address, and those
 * to a local API whose CORS list names only the app. preview/relay.go decides which those are.
 * @param {string | undefined} upstream
 * @param {string | undefined} connect The connect-src directives of the page's headers.
 */
export function routeRequests(upstream, connect) {
  const nativeFetch = fetch;
  /** @type {Record<string, string>} "yes", "no", or empty while the API is down. */
  const answers = {};

  /** A relayed request looks like 'self' to the browser, which must still report what the app's policy forbids. */
  const permitted = (/** @type {URL} */ url) =>
    [{ content: connect }, ...document.querySelectorAll("meta[http-equiv=content-security-policy i]")]
      .flatMap((/** @type {any} */ { content }) => content?.split(",") ?? [])
      .every((policy) => {
        const sources = /connect-src[^;]*/.exec(policy) ?? /default-src[^;]*/.exec(policy);
        return !sources || RegExp(`\\s(\\*|(http|ws)s?:)(\\s|$)|:(${url.port}|\\*)`).test(sources[0]);
      });

  /** @type {(address: unknown, method: string) => {url: URL, key: string, question: string} | undefined} */
  const localCall = (address, method) => {
    const url = parse(address);
    if (!upstream || !url || url.host === location.host || inPreview(url, upstream)) return;
    if (!/^(http|ws)/.test(url.protocol) || hostOf(url) !== hostOf(new URL(upstream)) || !permitted(url)) return;
    const query = new URLSearchParams({ method: method.toUpperCase(), url: url.href.replace(/^ws/, "http") });
    return {
      url,
      key: method + url.host + url.pathname.split("/")[1],
      question: `${location.origin}/__proofpin/relays?${query}`,
    };
  };

  /** @type {(address: any, method?: string) => any} */
  const route = (address, method = "GET") => {
    const call = localCall(address, method);
    if (!call) return inPreview(address, upstream) ?? address;
    const { url, key, question } = call;
    if (!answers[key]) {
      // Only fetch can wait for the answer. The others need their URL at once.
      const request = new XMLHttpRequest();
      request.open("GET", question, false);
      try {
        request.send();
        answers[key] = request.responseText;
      } catch {}
    }
    if (answers[key] !== "yes") return address;
    url.search += `${url.search && "&"}${RELAYED}${encodeURIComponent(url.origin.replace(/^ws/, "http"))}`;
    return at(url);
  };

  /** @type {(input: any, init?: RequestInit) => Promise<Response>} */
  const routedFetch = async (input, init) => {
    const request = new Request(input, init);
    const { method, credentials } = request;
    const call = localCall(request.url, method);
    if (call) answers[call.key] ||= await (await nativeFetch(call.question)).text();
    const url = route(request.url, method);
    if (!url.startsWith(`${location.origin}/`)) return nativeFetch(request);
    // The pass is a cookie, so cookies go along, and the proxy drops those that the app did not ask for.
    const headers = new Headers(request.headers);
    if (credentials === "omit" || (call && credentials !== "include")) headers.set(OMIT_COOKIES, "1");
    const { cache, integrity, keepalive, redirect, signal } = request;
    const body = /^(GET|HEAD)$/.test(method) ? null : await request.blob();
    return nativeFetch(url, { method, headers, body, cache, integrity, keepalive, redirect, signal });
  };

  window.fetch = new Proxy(nativeFetch, {
    apply(target, self, /** @type {[any, RequestInit?]} */ args) {
      const [input, init] = args;
      const address = input?.url ?? input;
      const omits = (init?.credentials ?? input?.credentials) === "omit" && parse(address)?.host === location.host;
      const moves = inPreview(address, upstream) || localCall(address, "GET");
      return omits || moves ? routedFetch(input, init) : Reflect.apply(target, self, args);
    },
  });
  if (!upstream) return;

  /** @param {any[]} args */
  const routeFirst = (args) => {
    args[0] = route(args[0]);
  };
  intercept(window, "WebSocket", routeFirst);
  intercept(window, "EventSource", (args) => {
    routeFirst(args);
    if (`${args[0]}`.includes(RELAYED) && !args[1]?.withCredentials) args[0] += `&${OMIT_COOKIES}`;
  });
  intercept(Navigator.prototype, "sendBeacon", routeFirst);
  const opened = new WeakMap();
  intercept(XMLHttpRequest.prototype, "open", (args, request) => {
    args[1] = route(args[1], `${args[0]}`);
    opened.set(request, `${args[1]}`);
  });
  intercept(XMLHttpRequest.prototype, "send", (_, request) => {
    if (opened.get(request)?.includes(RELAYED) && !request.withCredentials) request.setRequestHeader(OMIT_COOKIES, "1");
  });
}
