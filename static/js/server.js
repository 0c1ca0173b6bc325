// Requests that scripts make. They are marked as htmx marks its own, so a refusal comes as a fragment and not as a page.
import { one } from "./dom.js";

const headers = { "HX-Request": "true" };

/** @param {string} path It starts with a slash. */
export const inTask = (path) => one("#workspace").dataset.path + path;

/**
 * Asks in this page's language, which another tab may have switched since.
 * @param {string} url
 */
export function fetchPart(url) {
  const address = new URL(url, location.href);
  address.searchParams.set("in", document.documentElement.lang);
  return fetch(address, { headers });
}

/**
 * @param {string} url
 * @param {BodyInit} body
 * @param {RequestInit} [options]
 */
export const postTo = (url, body, options) => fetch(url, { method: "POST", body, headers, ...options });
