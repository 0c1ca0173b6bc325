/** @param {URL} url */
export const hostOf = (url) => url.hostname.replace(/^(127\.0\.0\.1|0\.0\.0\.0|\[::1?\])$/, "localhost");

/**
 * Parses an address as the page would. One that is invalid is left for the browser to report.
 * @param {unknown} address
 */
export function parse(address) {
  try {
    return new URL(`${address}`, document.baseURI);
  } catch {
    return undefined;
  }
}

/**
 * The same place in the preview, for an address on the app's own origin.
 * @param {unknown} address
 * @param {string | undefined} upstream A folder has none.
 */
export function inPreview(address, upstream) {
  if (!upstream) return undefined;
  const url = parse(address);
  const app = new URL(upstream);
  if (!url || url.port !== app.port || hostOf(url) !== hostOf(app)) return undefined;
  if (url.protocol.replace("ws", "http") !== app.protocol) return undefined;
  return at(url);
}

/**
 * A URL's route on the preview's origin, as a WebSocket's if it was one.
 * @param {URL} url
 */
export const at = (url) =>
  (url.protocol[0] === "w" ? location.origin.replace("http", "ws") : location.origin) +
  url.pathname +
  url.search +
  url.hash;

/**
 * Lets edit change the arguments of a function or constructor, which otherwise looks and acts as before.
 * @param {any} owner
 * @param {string} name
 * @param {(args: any[], self?: any) => void} edit
 */
export function intercept(owner, name, edit) {
  owner[name] &&= new Proxy(owner[name], {
    apply(target, self, args) {
      edit(args, self);
      return Reflect.apply(target, self, args);
    },
    construct(target, args, derived) {
      edit(args);
      return Reflect.construct(target, args, derived);
    },
  });
}
