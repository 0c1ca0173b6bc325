// The Element, Text and Region toggles.
import { frame, fromPage, toPage } from "./bridge.js";
import { all, hear, isTaken, on, one, touch } from "./dom.js";
import { attachPicture, openDraft, whenDraftCloses } from "./draft.js";
import { isConnected } from "./lost.js";
import { announce } from "./notices.js";
import { setDrawer } from "./panel.js";
import { t } from "./texts.js";

/** @typedef {import("../../capture-js/protocol.js").Mode} Mode */

/** @type {Mode | null} */
let mode = null;
/** @type {HTMLElement | undefined} What gets the focus back. */
let invoker;

/** @param {Mode | null} next */
function show(next) {
  mode = next;
  for (const button of all("[data-mode]")) button.ariaPressed = String(button.dataset.mode === mode);
  const waiting = mode && !isConnected();
  one("#hint").textContent = !mode ? "" : t(waiting ? "notReady" : `${touch.matches ? "touch" : "hint"}_${mode}`);
}

/** @param {Mode} next */
function enter(next) {
  invoker = one(`[data-mode=${next}]`);
  setDrawer(false);
  show(next);
  frame.focus();
  toPage("mode", { mode });
}

function leave() {
  show(null);
  toPage("mode", { mode });
  invoker?.focus();
}

/** @param {Mode} chosen */
const toggle = (chosen) => (chosen === mode ? leave() : enter(chosen));

export function startModes() {
  let pick = Number.NaN;

  on("click", "[data-mode]", (button) => toggle(button.dataset.mode));
  document.addEventListener("keydown", (event) => {
    if (isTaken(event)) return;
    if (event.key === "Escape" && mode) return leave();
    // On a Mac, Alt changes the letter that a key types.
    const letter = event.altKey ? event.code.slice(3) : event.key.toUpperCase();
    const button = all("#tools [aria-keyshortcuts]").find((tool) => tool.ariaKeyShortcuts === letter);
    if (!button) return;
    event.preventDefault();
    button.click();
  });

  fromPage("mode", ({ mode: next }) => {
    show(next);
    if (next) invoker = frame;
    else invoker?.focus();
  });
  fromPage("candidate", ({ label }) => mode && announce(label));
  fromPage("picked", (picked) => {
    if (picked.anchor.kind !== mode) return;
    pick = picked.pick;
    show(null);
    const { source = "", location = "" } = frame.dataset;
    openDraft({ ...picked.anchor, page: { ...picked.anchor.page, source, location } });
  });
  fromPage("picture", (picture) => {
    if (picture.pick !== pick) return;
    pick = Number.NaN;
    attachPicture(picture.png && new Blob([picture.png], { type: "image/png" }), picture.undrawn);
  });
  whenDraftCloses(leave);

  hear(frame, "unloaded", () => {
    show(null);
    // The picture that was on its way will not come now.
    if (!Number.isNaN(pick)) attachPicture(undefined);
    pick = Number.NaN;
  });
  // A mode that was chosen while the page loaded starts now.
  hear(frame, "document", () => queueMicrotask(() => mode && enter(mode)));
}
