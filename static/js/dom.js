/**
 * Finds an element that the server always renders.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function one(selector, root = document) {
  return /** @type {T} */ (root.querySelector(selector));
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {T[]}
 */
export function all(selector, root = document) {
  return /** @type {T[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * Handles an event for every element that matches, now or after a live update.
 * @template {keyof DocumentEventMap} K
 * @param {K} type
 * @param {string} selector
 * @param {(element: any, event: DocumentEventMap[K]) => void} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) handle(element, event);
  });
}

/**
 * Listens to one of htmx's events or of ours, whose data is in `detail`.
 * @param {EventTarget} target
 * @param {string} type
 * @param {(detail: any, event: Event) => void} handle
 */
export function hear(target, type, handle) {
  target.addEventListener(type, (event) => handle(/** @type {CustomEvent} */ (event).detail, event));
}

/**
 * @param {EventTarget} target
 * @param {string} type
 * @param {unknown} [detail]
 */
export function emit(target, type, detail) {
  target.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
}

/**
 * Whether a key is meant for a field, a dialog or the browser, and so is not a shortcut.
 * @param {KeyboardEvent} event
 */
export function isTaken(event) {
  const inField = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
  return Boolean(event.defaultPrevented || event.ctrlKey || event.metaKey || inField);
}

/** `crypto.randomUUID` is missing on plain HTTP, as from a phone. */
export function randomID() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
}

export const touch = matchMedia("(pointer: coarse)");

/** Where the panel is a drawer. css/drawer.css has the same query. */
export const compact = matchMedia("(max-width: 760px), (pointer: coarse) and (max-width: 1100px)");

/**
 * Whether a click on a link asks for another tab or window, which is left to the browser.
 * @param {MouseEvent} event
 */
export const opensElsewhere = ({ ctrlKey, metaKey, shiftKey }) => ctrlKey || metaKey || shiftKey;

/**
 * Copies an element out of a template that the server rendered.
 * @template {Element} [T=HTMLElement]
 * @param {string} template
 * @param {string} selector
 * @returns {T}
 */
export function fromTemplate(template, selector) {
  const { content } = /** @type {HTMLTemplateElement} */ (one(template));
  return document.importNode(/** @type {T} */ (one(selector, content)), true);
}

/**
 * Resolves once a style sheet that few screens need has loaded, or failed to.
 * @param {Element} parent
 * @param {string | undefined} href
 */
export function loadStyles(parent, href) {
  return new Promise((resolve) => {
    const link = { rel: "stylesheet", href, onload: resolve, onerror: resolve };
    parent.append(Object.assign(document.createElement("link"), link));
  });
}

/**
 * Puts what is on show into the tab's address, so that a reload comes back to it.
 * @param {Record<string, string | undefined>} parameters An undefined one is removed.
 */
export function showInAddress(parameters) {
  const here = new URL(location.href);
  for (const [name, value] of Object.entries(parameters)) {
    if (value === undefined) here.searchParams.delete(name);
    else here.searchParams.set(name, value);
  }
  history.replaceState(null, "", here);
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
