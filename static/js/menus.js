// A menu is a <details>, so that it opens without JavaScript. This adds what people expect of a menu.
import { all, on } from "./dom.js";

/** @param {EventTarget | null} [except] */
function closeMenus(except) {
  for (const menu of /** @type {HTMLDetailsElement[]} */ (all("details.menu[open]"))) {
    if (!(except instanceof Node && menu.contains(except))) menu.open = false;
  }
}

export function startMenus() {
  document.addEventListener("pointerdown", (event) => closeMenus(event.target));
  document.addEventListener("focusin", (event) => closeMenus(event.target));
  // A click in the preview is seen only as the loss of focus.
  addEventListener("blur", () => document.activeElement instanceof HTMLIFrameElement && closeMenus());

  on("keydown", "details[open]", (details, event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    event.preventDefault();
    details.open = false;
    details.querySelector("summary").focus();
  });

  on("click", "summary", (summary, event) => {
    const details = summary.parentElement;
    const field = details.querySelector(":scope > form :is(textarea, input.field)");
    if (details.open || !field) return;
    event.preventDefault();
    details.open = true;
    field.focus();
    field.setSelectionRange(field.value.length, field.value.length);
  });
}
