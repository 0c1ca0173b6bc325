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

/**
 * Reads the answer to a request, and never rejects.
 * @param {Promise<Response>} request
 * @returns {Promise<{status: number, ok: boolean, html: string}>} The status is 0 if the server was not reached.
 */
export async function answerTo(request) {
  try {
    const response = await request;
    return { status: response.status, ok: response.ok, html: await response.text() };
  } catch {
    return { status: 0, ok: false, html: "" };
  }
}
