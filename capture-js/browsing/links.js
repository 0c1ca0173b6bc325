import { inPreview, intercept } from "./address.js";

/**
 * Keeps links, forms and scripts that name the app's own origin from leaving the preview.
 * Attributes change only as they are used, so that hydration finds what the server wrote.
 * @param {string | undefined} upstream
 */
export function keepLinksInside(upstream) {
  /** @type {(element: any, name: string) => unknown} */
  const move = (element, name) => {
    const address = element?.getAttribute?.(name);
    const moved = address && inPreview(address, upstream);
    if (moved) element.setAttribute(name, moved);
    return moved;
  };
  /** @type {(type: string, listener: (event: any) => void) => void} */
  const first = (type, listener) => addEventListener(type, listener, true);

  /** @type {(element: any, name: string) => void} */
  const follow = (element, name) => {
    move(element, name);
    // The top window is the chrome. Outside the preview, it is this one.
    if (parent === top && /^_(top|parent)$/.test(element?.target)) element.target = "_self";
  };

  first("click", (event) =>
    follow(
      event.composedPath().find((/** @type {any} */ node) => node.matches?.(":any-link")),
      "href",
    ),
  );
  first("submit", ({ target, submitter }) => {
    follow(target, "action");
    move(submitter, "formaction");
  });
  intercept(HTMLFormElement.prototype, "submit", (_, form) => follow(form, "action"));
  // A phone cannot reach the app's own address, and modules need CORS to load from it.
  first("error", ({ target }) => {
    if (target.localName !== "script") move(target, "src") || move(target, "href");
    else if (inPreview(target.src, upstream)) {
      const again = document.createElement("script");
      for (const { name, value } of target.attributes) {
        again.setAttribute(name, name === "src" ? `${inPreview(value, upstream)}` : value);
      }
      target.replaceWith(Object.assign(again, { async: false, nonce: target.nonce }));
    }
  });

  /** @type {any} */ (window).navigation?.addEventListener("navigate", (/** @type {any} */ event) => {
    const { url } = event.destination;
    // A page that is going away cannot reliably tell the chrome where to, so one of the proxy's does.
    const leaves = parent !== window && !frameElement && /^http/.test(url) && !url.startsWith(`${location.origin}/`);
    const moved =
      inPreview(url, upstream) ?? (leaves && `${location.origin}/__proofpin/leave?url=${encodeURIComponent(url)}`);
    if (!moved || !event.cancelable || event.formData) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    location[event.navigationType === "replace" ? "replace" : "assign"](moved);
  });

  /** @param {number} index */
  const moveArgument = (index) => (/** @type {any[]} */ args) => {
    args[index] &&= inPreview(args[index], upstream) ?? args[index];
  };
  intercept(window, "open", moveArgument(0));
  intercept(History.prototype, "pushState", moveArgument(2));
  intercept(History.prototype, "replaceState", moveArgument(2));
}
