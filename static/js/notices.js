import { one } from "./dom.js";

const SHOWN_FOR = 8000;

/**
 * Tells screen readers of a change that others can see.
 * @param {string} text
 */
export function announce(text) {
  one("#announcer").replaceChildren(text);
}

/**
 * Shows a notice in place of the last one. An error stays until it is dismissed.
 * @param {string} text
 * @param {{error?: boolean, action?: {label: string, run: () => void}}} [options]
 */
export function notify(text, { error, action } = {}) {
  const template = /** @type {HTMLTemplateElement} */ (one("#notice-template"));
  const notice = /** @type {HTMLElement} */ (one(".notice", template.content).cloneNode(true));
  notice.role = error ? "alert" : "status";
  notice.dataset.tone = error ? "error" : "plain";
  one("p", notice).textContent = text;
  const button = one("[data-action]", notice);
  button.hidden = !action;
  button.textContent = action?.label ?? "";
  button.onclick = () => {
    notice.remove();
    action?.run();
  };
  one("[data-dismiss]", notice).onclick = () => notice.remove();
  // A modal dialog makes the rest of the page inert.
  (document.querySelector("dialog[open] .notices") ?? one("#notices")).replaceChildren(notice);
  if (!error) setTimeout(() => notice.remove(), SHOWN_FOR);
}

export function dismissErrors() {
  document.querySelector(".notice[data-tone=error]")?.remove();
}
