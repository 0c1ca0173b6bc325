import { keepLinksInside } from "./links.js";
import { reloadOnChange } from "./reload.js";
import { routeRequests } from "./requests.js";

/**
 * Makes the page behave as it does outside the preview.
 * @param {HTMLScriptElement} script The tag that the proxy added, with its settings as data attributes.
 */
export function keepAppWorking(script) {
  const { upstream, since, connect } = script.dataset;
  // Frameworks that hydrate the whole document must find it as their server wrote it.
  script.remove();
  if (since) reloadOnChange(since);
  routeRequests(upstream, connect);
  keepLinksInside(upstream);
  // Browsers ignore autofocus in a frame. Focus that is in the chrome stays there.
  addEventListener("DOMContentLoaded", () => {
    const field = /** @type {HTMLElement | null} */ (document.querySelector("[autofocus]"));
    if (document.hasFocus() && document.activeElement === document.body) field?.focus();
  });
}
