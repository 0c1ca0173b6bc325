// The Element, Text and Region toggles.
import { frame, fromPage, toPage } from "./bridge.js";
import { all, hear, isTaken, on, one, touch } from "./dom.js";
import { attachPicture, openDraft, whenDraftCloses } from "./draft.js";
import { isConnected } from "./lost.js";
import { announce } from "./notices.js";
import { setDrawer } from "./panel.js";
import { t } from "./texts.js";

/**
 * @typedef {import("../../capture-js/protocol.js").Mode} Mode
 * @typedef {{frame: HTMLIFrameElement, send: typeof toPage, hear: typeof fromPage}} Surface A page to point at.
 */

/** @type {Surface} */
export const preview = { frame, send: toPage, hear: fromPage };
let surface = preview;
let pick = Number.NaN;
/** @type {Mode | null} */
let mode = null;
/** @type {HTMLElement | undefined} What gets the focus back. */
let invoker;

/** The kind of the source, if it is a recording or a video. */
const plays = () => one("#player")?.dataset.plays;

/** @param {Mode | null} next */
function show(next) {
  mode = next;
  for (const button of all("[data-mode]")) button.ariaPressed = String(button.dataset.mode === mode);
  const waiting = mode && !isConnected();
  const hint = `${touch.matches ? "touch" : "hint"}_${plays() === "video" ? "video" : mode}`;
  one("#hint").textContent = !mode ? "" : t(waiting ? "notReady" : hint);
}

/** @param {Mode} next */
function enter(next) {
  invoker = one(`[data-mode=${next}]`);
  setDrawer(false);
  show(next);
  surface.frame.focus();
  surface.send("mode", { mode });
}

function leave() {
  show(null);
  surface.send("mode", { mode });
  invoker?.focus();
}

/** @param {Mode} chosen */
const toggle = (chosen) => (chosen === mode ? leave() : enter(chosen));

/** Turns the tools to another page, such as a rewound preview. @param {Surface} next */
export function pointAt(next) {
  if (mode) show(null);
  surface.send("mode", { mode: null });
  abandonPicture();
  surface = next;
}

/** The picture that was on its way will not come now. */
function abandonPicture() {
  if (!Number.isNaN(pick)) attachPicture(undefined);
  pick = Number.NaN;
}

/** @param {Surface} from */
export function hearPicks(from) {
  /** @type {any} */
  let anchor;
  from.hear("mode", ({ mode: next }) => {
    if (from !== surface) return;
    show(next);
    if (next) invoker = from.frame;
    else invoker?.focus();
  });
  from.hear("candidate", ({ label }) => mode && announce(label));
  from.hear("picked", (picked) => {
    if (from !== surface || picked.anchor.kind !== mode) return;
    pick = picked.pick;
    show(null);
    const { source = "", location = "" } = frame.dataset;
    anchor = { ...picked.anchor, page: { ...picked.anchor.page, source, location } };
    // A file has no routes, and a frame of a video no elements.
    if (plays()) anchor.page.route = "";
    if (anchor.shape?.kind === "point" && !anchor.elements.length) anchor.kind = "point";
    openDraft(anchor);
  });
  from.hear("picture", (picture) => {
    if (picture.pick !== pick) return;
    pick = Number.NaN;
    // An element can be saved without its picture, but not with a place on it.
    if (!picture.png && anchor.kind !== "point") anchor.shape = undefined;
    attachPicture(picture.png && new Blob([picture.png], { type: "image/png" }), picture.undrawn);
  });
}

/** @param {string} letter A capital. */
export const toolWithKey = (letter) =>
  all("#tools [aria-keyshortcuts]").find((tool) => tool.ariaKeyShortcuts === letter);

export function startModes() {
  on("click", "[data-mode]", (button) => toggle(button.dataset.mode));
  document.addEventListener("keydown", (event) => {
    const onSlider = event.target === one("#player [type=range]") && !event.ctrlKey && !event.metaKey;
    if (isTaken(event) && !onSlider) return;
    if (event.key === "Escape" && mode) return leave();
    // On a Mac, Alt changes the letter that a key types.
    const letter = event.altKey ? event.code.slice(3) : event.key.toUpperCase();
    const button = toolWithKey(letter);
    if (!button) return;
    event.preventDefault();
    button.click();
  });

  hearPicks(preview);
  whenDraftCloses(leave);

  hear(frame, "unloaded", () => {
    if (surface !== preview) return;
    show(null);
    abandonPicture();
  });
  // A mode that was chosen while the page loaded starts now.
  hear(frame, "document", () => queueMicrotask(() => mode && surface === preview && enter(mode)));
}
