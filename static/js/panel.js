// The panel around live updates: typed text, focus and the drawer.
import { announceChanges } from "./changes.js";
import { all, compact, hear, on, one } from "./dom.js";
import { remember, restore, startKeeping } from "./keep.js";
import { notify } from "./notices.js";
import { t } from "./texts.js";

/** @param {boolean} open */
export function setDrawer(open) {
  const opener = one("[data-drawer=open]");
  // The bare picker has no panel.
  if (!opener) return;
  const hadFocus = one("#panel").contains(document.activeElement);
  one("#workspace").toggleAttribute("data-drawer-open", open);
  opener.ariaExpanded = String(open);
  if (!compact.matches) return;
  if (open) one("#panel .tab[aria-current]").focus();
  else if (hadFocus) opener.focus();
}

/** Puts typed text back. If its note was sent or deleted meanwhile, the text moves to the message box. */
function restoreTyping() {
  const stranded = restore();
  /** @type {HTMLTextAreaElement | null} */
  const box = document.querySelector("#composer [data-keep]");
  if (!stranded.length || !box?.form) return;
  box.value = [box.value, ...stranded].filter(Boolean).join("\n\n");
  remember(box.form);
  notify(t("rescued"), { error: true });
}

/** When an update removes the card that has the focus, the next card gets it. */
function keepFocus() {
  /** @type {(Element | null | undefined)[]} */
  let heirs = [];
  hear(document, "updating", () => {
    const card = document.activeElement?.closest("#feed li");
    heirs = card ? [card, card.nextElementSibling, card.previousElementSibling, one("#composer [data-keep]")] : [];
  });
  hear(document, "updated", () => {
    if (document.activeElement !== document.body) return;
    const heir = /** @type {HTMLElement | undefined} */ (heirs.find((element) => element?.isConnected));
    (heir?.matches("[tabindex], textarea") ? heir : heir?.querySelector("a"))?.focus({ preventScroll: true });
  });
}

/** Once an agent has fetched a message, the lines that connect one are in the way. */
function foldConnectOnce() {
  const hasAgent = () => document.querySelector(".exchange:not([data-state=queued])") !== null;
  let known = hasAgent();
  hear(document, "updated", () => {
    if (known || !hasAgent()) return;
    known = true;
    document.querySelector("#connect")?.removeAttribute("open");
  });
}

export function scrollFeedToEnd() {
  // The feed runs in reverse, so its end is at zero.
  one("#feed").scrollTop = 0;
}

export function startPanel() {
  startKeeping();
  restoreTyping();
  hear(document, "updated", restoreTyping);
  keepFocus();
  announceChanges();
  foldConnectOnce();
  hear(
    document,
    "accepted",
    (_, { target }) => all("#composer, #draft").includes(/** @type {any} */ (target)) && scrollFeedToEnd(),
  );
  on("click", "[data-drawer]", (button) => setDrawer(button.dataset.drawer === "open"));
  // The open drawer would hide the focus.
  on("keyup", ".toolbar", (_, { key }) => key === "Tab" && setDrawer(false));
  // Following the link would add to the history, which the preview's Back shares.
  on("click", ".skip", (_, event) => {
    event.preventDefault();
    all("#player button, #toolbar button, #panel a")
      .find((control) => control.checkVisibility())
      ?.focus();
  });
  on("keydown", "#panel", (_, event) => {
    if (event.key === "Escape" && !event.defaultPrevented && !event.isComposing) setDrawer(false);
  });
}
