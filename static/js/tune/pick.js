// The Tune toggle. It borrows the page's element mode, and turns the pick into a decision.
import { frame, fromPage, toPage } from "../bridge.js";
import { hear, on, one, randomID, touch } from "../dom.js";
import { reasonIn } from "../forms.js";
import { isConnected } from "../lost.js";
import { announce, notify } from "../notices.js";
import { setDrawer } from "../panel.js";
import { answerTo, inTask, postTo } from "../server.js";
import { t } from "../texts.js";
import { ask } from "./page.js";

let picking = false;
/** Whether someone was at the keys or the pointer when Tune came on. The page can claim a shortcut at any time. */
let byPerson = false;

/** @param {boolean} next */
function show(next) {
  picking = next;
  one("#tune").ariaPressed = String(picking);
}

function enter() {
  document.querySelector("[data-mode][aria-pressed=true]")?.dispatchEvent(new Event("click", { bubbles: true }));
  setDrawer(false);
  show(true);
  one("#hint").textContent = t(!isConnected() ? "notReady" : touch.matches ? "tuneTouch" : "tuneHint");
  // Focusing the frame again would take the focus from the element in it, which the keyboard starts from.
  if (document.activeElement !== frame) frame.focus();
  toPage("mode", { mode: "element" });
}

function leave() {
  show(false);
  one("#hint").textContent = "";
  toPage("mode", { mode: null });
  one("#tune").focus();
}

export function toggleTune() {
  byPerson = navigator.userActivation.isActive;
  if (picking) leave();
  else enter();
}

/**
 * @param {import("../../../capture-js/protocol.js").Anchor} picked
 * @returns {Promise<string | undefined>} The decision that tunes it.
 */
async function decisionOn(picked) {
  const anchor = {
    ...picked,
    page: { ...picked.page, source: frame.dataset.source },
    elements: picked.elements.slice(-1),
  };
  // The page holds still until `leave`, so what is read is not the look of being pointed at.
  const reading = ask("tune:read", { anchor });
  show(false);
  const { controls, open } = await reading;
  leave();
  if (open) return open;
  if (!controls) return void notify(t("tuneUnreadable"), { error: true });
  const key = randomID();
  const body = new URLSearchParams({ key, anchor: JSON.stringify(anchor), controls: JSON.stringify(controls) });
  const { ok, html } = await answerTo(postTo(inTask("/decisions"), body));
  if (ok) return key;
  notify(reasonIn(html), { error: true });
}

/** @param {(decision: Promise<string | undefined>) => void} opened */
export function startPicking(opened) {
  if (!document.getElementById("tune")) return;
  fromPage("picked", ({ anchor }) => {
    if (!picking || anchor.kind !== "element") return;
    // A decision is stored and shown to everyone, so a page may not open one unaided.
    if (byPerson || navigator.userActivation.isActive) opened(decisionOn(anchor));
    else leave();
  });
  fromPage("candidate", ({ label }) => picking && announce(label));
  fromPage("mode", ({ mode }) => {
    if (picking && !mode) one("#tune").focus();
    show(false);
  });
  on("click", "[data-mode]", () => show(false));
  on("keydown", "body", (_, { key }) => key === "Escape" && picking && leave());
  hear(frame, "unloaded", () => show(false));
  hear(frame, "document", () => queueMicrotask(() => picking && enter()));
}
