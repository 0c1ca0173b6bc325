import { fromTemplate, one } from "./dom.js";

const SHOWN_FOR = 8000;
const SAID_TOGETHER = 500;

let saying = 0;

/** A modal dialog silences the rest of the page, so the live region moves into it, and out again. */
function liveRegion() {
  const region = one("#announcer");
  const home = one("#workspace dialog[open]") ?? document.body;
  if (region.parentElement !== home) home.append(region);
  return region;
}

// Screen readers miss what a region says just as it arrives, so it goes ahead with the focus.
document.addEventListener("focusin", liveRegion);

/**
 * Tells screen readers of a change that others can see.
 * @param {string} text
 */
export function announce(text) {
  // A line each, so that one update can say several things.
  const line = Object.assign(document.createElement("div"), { textContent: text });
  const region = liveRegion();
  if (!saying) region.replaceChildren();
  region.append(line);
  saying ||= setTimeout(() => {
    saying = 0;
  }, SAID_TOGETHER);
}

/**
 * Shows a notice in place of the last one. An error stays until it is dismissed.
 * @param {string} text
 * @param {{error?: boolean, action?: {label: string, run: () => void}}} [options]
 */
export function notify(text, { error, action } = {}) {
  const notice = fromTemplate("#notice-template", ".notice");
  notice.role = error ? "alert" : "status";
  notice.dataset.tone = error ? "error" : "plain";
  one("p", notice).textContent = text;
  const button = one("[data-action]", notice);
  button.hidden = !action;
  button.textContent = action?.label ?? "";
  const before = /** @type {HTMLElement} */ (document.activeElement);
  const dismiss = () => {
    if (notice.contains(document.activeElement)) before.focus();
    notice.remove();
  };
  button.onclick = () => {
    dismiss();
    action?.run();
  };
  one("[data-dismiss]", notice).onclick = dismiss;
  // A modal dialog makes the rest of the page inert.
  (document.querySelector("dialog[open] .notices") ?? one("#notices")).replaceChildren(notice);
  const expire = () => (notice.matches(":hover, :focus-within") ? setTimeout(expire, SHOWN_FOR) : notice.remove());
  if (!error) setTimeout(expire, SHOWN_FOR);
  return notice;
}

export function dismissErrors() {
  document.querySelector(".notice[data-tone=error]")?.remove();
}
