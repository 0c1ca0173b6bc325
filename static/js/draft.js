// The comment box that opens beside what was picked. What it holds survives a reload and a failed save.
import { del, get, set } from "idb-keyval";
import { tabID } from "./browser-tab.js";
import { hear, on, one } from "./dom.js";
import { describePicture, describeTarget, placeBeside } from "./draft-view.js";
import { clearError, showError } from "./forms.js";
import { forget, remember } from "./keep.js";
import { notify } from "./notices.js";
import { startRequests } from "./requests.js";
import { t } from "./texts.js";

/**
 * @typedef {import("../../capture-js/protocol.js").Undrawn} Undrawn
 * @typedef {import("../../capture-js/protocol.js").Anchor & {page: {source: string, location: string}, undrawn?: Undrawn[]}} Anchor
 * @typedef {{anchor: Anchor, picture?: Blob, drawing?: boolean}} Draft
 */

const STORAGE = `draft:${location.pathname}:${tabID}`;
const form = /** @type {HTMLFormElement} */ (document.getElementById("draft"));
const comment = () => /** @type {HTMLTextAreaElement} */ (one("[data-keep]", form));

/** @type {Draft | undefined} */
let draft;
/** @type {(() => void) | undefined} */
let whenDrawn;
let closed = () => {};

/** @param {() => void} listener */
export function whenDraftCloses(listener) {
  closed = listener;
}

/** @param {Draft} next */
function show(next) {
  draft = next;
  form.hidden = false;
  describeTarget(form, next.anchor);
  describePicture(form, next);
  placeBeside(form, next.anchor.bounds);
  // A picture that is still being drawn does not outlive the page.
  set(STORAGE, { ...next, drawing: false }).catch(reportError);
}

/** @param {Anchor} anchor Replaces what was picked before. The comment stays. */
export function openDraft(anchor) {
  clearError(form);
  whenDrawn = undefined;
  show({ anchor, drawing: true });
  remember(form);
  one("[data-exact]", form).hidden = !("CaptureController" in window);
  comment().focus();
}

/**
 * @param {Blob | undefined} picture Undefined if it could not be drawn.
 * @param {Undrawn[]} [undrawn]
 */
export function attachPicture(picture, undrawn = []) {
  if (!draft) return;
  const fits = picture && picture.size <= Number(form.dataset.maxImage);
  show({ anchor: { ...draft.anchor, undrawn }, picture: fits ? picture : undefined });
  if (fits) whenDrawn?.();
  whenDrawn = undefined;
}

function close() {
  draft = undefined;
  form.hidden = true;
  del(STORAGE).catch(reportError);
  closed();
}

function discard() {
  const discarded = draft;
  const text = comment().value;
  forget(form);
  close();
  if (!discarded || !text.trim()) return;
  const run = () => {
    show({ ...discarded, drawing: false });
    comment().value = text;
    remember(form);
    comment().focus();
  };
  notify(t("discarded"), { action: { label: t("undo"), run } });
}

/** Says why the draft cannot be saved, if the server need not be asked. */
function objection() {
  if (draft?.anchor.kind === "region" && !draft.picture) return t("regionFailed");
  const limit = Number(form.dataset.maxSelection);
  if (new Blob([draft?.anchor.text?.quote ?? ""]).size > limit) return t("selectionTooLong", { limit: limit / 1024 });
}

async function takeExactPicture() {
  if (!draft) return;
  const { clip } = draft.anchor;
  const { exactPicture } = await import("./exact.js");
  const picture = await exactPicture(clip, form).catch(() => undefined);
  if (picture) {
    attachPicture(picture);
    clearError(form);
  } else {
    showError(form, t("exactFailed"));
  }
  comment().focus();
}

/**
 * Adds what was picked to a request, or holds the request back until its picture is drawn.
 * @param {any} ctx htmx's request context.
 * @param {Event} event
 */
function enclose({ sourceElement: source, request }, event) {
  whenDrawn = draft?.drawing ? () => source.requestSubmit(request.submitter) : undefined;
  const reason = !whenDrawn && objection();
  if (reason) showError(source, reason);
  if (!draft || whenDrawn || reason) return event.preventDefault();
  request.body.set("anchor", JSON.stringify(draft.anchor));
  if (draft.picture) request.body.set("picture", draft.picture);
}

/** @param {{request: {body: FormData}}} ctx */
const asks = (ctx) => ctx.request.body.get("intent") === "question";

/** Either Ask button puts a question about what is picked, to the composer's session. */
function startAsking() {
  const composer = /** @type {HTMLFormElement} */ (one("#composer"));
  let pointed = false;
  hear(form, "htmx:config:request", ({ ctx }) => {
    form.dataset.done = t(asks(ctx) ? "asked" : "saved");
    if (!asks(ctx)) return;
    ctx.request.action = composer.getAttribute("action");
    ctx.request.body.set("session", new FormData(composer).get("session"));
  });
  hear(composer, "htmx:config:request", ({ ctx }, event) => {
    pointed = Boolean(draft) && asks(ctx);
    if (!pointed) return;
    const { body } = ctx.request;
    body.set("comment", [comment().value, body.get("text")].join("\n\n"));
    body.delete("text");
    enclose(ctx, event);
  });
  hear(composer, "accepted", () => {
    if (!pointed) return;
    forget(form);
    close();
  });
}

export function startDraft() {
  if (document.getElementById("composer")) startAsking();
  startRequests();
  hear(form, "htmx:config:request", ({ ctx }, event) => enclose(ctx, event));
  // Words typed during the save stay in the box, as the start of another note.
  hear(form, "accepted", () => comment().value || close());
  on("click", "#draft [data-cancel]", discard);
  on("click", "#draft [data-exact]", takeExactPicture);
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    event.preventDefault();
    discard();
  });
  const placeAgain = () => draft && placeBeside(form, draft.anchor.bounds);
  new ResizeObserver(placeAgain).observe(form);
  addEventListener("resize", placeAgain);

  get(STORAGE).then((kept) => {
    if (!kept || draft) return;
    show(kept);
    comment().focus();
  }, reportError);
}
