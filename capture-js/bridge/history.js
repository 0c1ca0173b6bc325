// Tells the chrome where the page is, and takes it where the chrome asks.

/** @type {any} The Navigation API, which knows this frame's own history. Not every browser has it. */
const navigation = /** @type {any} */ (window).navigation;

export const currentRoute = () => location.pathname + location.search + location.hash;

export const currentPage = () => ({
  route: currentRoute(),
  title: document.title,
  back: navigation?.canGoBack ?? history.length > 1,
  forward: navigation?.canGoForward ?? history.length > 1,
  born: performance.timeOrigin,
});

/** @param {import("../protocol.js").ToPage["navigate"]} where */
export function navigate(where) {
  if ("route" in where) {
    if (where.route.startsWith("/")) location.assign(location.origin + where.route);
  } else if (where.to === "reload") {
    location.reload();
  } else if (currentPage()[where.to]) {
    (navigation ?? history)[where.to]();
  }
}

/** @param {() => void} changed Called once the document is parsed, and whenever its route or title may differ. */
export function watchRoute(changed) {
  addEventListener("DOMContentLoaded", () => {
    changed();
    const titles = new MutationObserver(changed);
    const title = document.querySelector("title");
    if (title) titles.observe(title, { childList: true, characterData: true, subtree: true });
    if (document.head) titles.observe(document.head, { childList: true });
  });
  if (navigation) return navigation.addEventListener("currententrychange", () => queueMicrotask(changed));
  addEventListener("popstate", changed);
  for (const method of /** @type {const} */ (["pushState", "replaceState"])) {
    const original = History.prototype[method];
    History.prototype[method] = function (...args) {
      original.apply(this, args);
      changed();
    };
  }
}

/** @param {(body: {url?: string, born: number}) => void} leaving */
export function watchLeaving(leaving) {
  let destination = "";
  if (navigation) {
    navigation.addEventListener("navigate", (/** @type {any} */ event) => {
      destination = event.destination.url;
    });
  } else {
    addEventListener("click", (event) => {
      destination = event.composedPath().find((node) => node instanceof HTMLAnchorElement)?.href ?? "";
    });
  }
  addEventListener("pagehide", () => {
    const elsewhere = /^https?:/.test(destination) && new URL(destination).origin !== location.origin;
    leaving({ url: elsewhere ? destination : undefined, born: performance.timeOrigin });
  });
}
