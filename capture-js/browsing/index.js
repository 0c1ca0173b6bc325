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
  if (upstream) keepLinksInside(upstream);
}
