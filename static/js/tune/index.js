// Ties the Decisions tab to the decisions that it lists, and those to the page or bundle that they are about.
import { all, compact, hear, on, one } from "../dom.js";
import { clearError } from "../forms.js";
import { catchUp } from "../live.js";
import { notify } from "../notices.js";
import { setDrawer } from "../panel.js";
import { showTab } from "../tabs.js";
import { t } from "../texts.js";
import { showBundle } from "./bundle.js";
import { dropUnfinished, explainUnfinished, markUnfinished, showValue, unfinishedIn, valueIn } from "./controls.js";
import { Decision, resolved } from "./decision.js";
import { isLost, reveal, scrollTo, showOnPage, startPage } from "./page.js";
import { startPeeking } from "./peek.js";
import { startPicking } from "./pick.js";
import { discard, save } from "./save.js";

export { toggleTune } from "./pick.js";

// Each row that changes is laid out and painted. A crowd's rows would take up the frames that the app's page needs.
const REST_PER_ROW = 4;

const tab = one("#tab-decisions");
/** @type {Map<string, Decision>} By the id of its item. */
const decisions = new Map();
/** Whether this tab is opening a decision of its own, which needs no notice. */
let opening = false;
/** @type {Decision | undefined} */
let lastInspected;
let nextFrame = 0;
let restUntil = 0;

/** @param {Element} inside */
const decisionAt = (inside) => decisions.get(inside.closest(".decision")?.id ?? "");

/** Learns of what a live update brought. */
function read() {
  for (const id of decisions.keys()) if (!document.getElementById(id)) decisions.delete(id);
  for (const item of all("[data-definition]", tab)) {
    const draft = JSON.parse(one("data", item).getAttribute("value") ?? "");
    const decision = decisions.get(item.id) ?? new Decision(item, draft, show);
    const isNews = !decisions.has(item.id) && decision.outbox && !item.hasAttribute("data-local-known");
    decisions.set(item.id, decision);
    decision.item = item;
    decision.accept(draft);
    if (isNews && !opening) introduce(decision);
  }
  show();
}

const isOnShow = () => !tab.hidden && (!compact.matches || one("#workspace").hasAttribute("data-drawer-open"));

function show() {
  const known = [...decisions.values()];
  showOnPage(known);
  const unfolded = known.find(({ item }) => one("details", item).hasAttribute("open"));
  showBundle(unfolded?.definition.bundle && isOnShow() ? unfolded : undefined);
  const inspected = isOnShow() ? unfolded : undefined;
  if (inspected?.outbox && inspected !== lastInspected) scrollTo(inspected);
  lastInspected = inspected;
  // Updates can come faster than frames.
  cancelAnimationFrame(nextFrame);
  if (unfolded?.outbox && !tab.hidden) nextFrame = requestAnimationFrame(() => showControls(unfolded));
}

/** @param {Decision} unfolded */
function showControls(unfolded) {
  if (performance.now() < restUntil) {
    nextFrame = requestAnimationFrame(() => showControls(unfolded));
    return;
  }
  const rows = all("[data-control]", unfolded.item);
  const { controls } = unfolded.definition;
  const changed = controls.filter((control, index) => showValue(rows[index], control, unfolded.valueOf(control)));
  restUntil = performance.now() + changed.length * REST_PER_ROW;
  one("[data-when=waiting]", unfolded.item).toggleAttribute("hidden", !unfolded.outbox?.stuck);
  one("[data-when=lost]", unfolded.item).toggleAttribute("hidden", !isLost(unfolded));
}

/** @param {Decision} decision */
function introduce(decision) {
  if (!tab.querySelector("#open-decisions details[open]")) one("details", decision.item).setAttribute("open", "");
  if (isOnShow() && one("details", decision.item).hasAttribute("open")) return;
  const action = { label: t("decisionShow"), run: () => unfold(decision) };
  notify(t("decisionOpened", { title: decision.definition.title }), { action });
}

/** @param {Decision} decision */
async function unfold(decision) {
  one("details", decision.item).setAttribute("open", "");
  await showTab("decisions");
  setDrawer(true);
  one("summary", decision.item).focus();
  show();
  reveal(decision);
}

/** @param {HTMLInputElement} field @param {Event} event */
function edit(field, { type }) {
  const row = /** @type {HTMLElement} */ (field.closest("[data-control]"));
  const decision = decisionAt(row);
  const control = decision?.definition.controls.find(({ id }) => id === row.dataset.control);
  // A finished value was sent as it was entered. Sending it again on leaving could undo someone's later edit.
  const done = type !== "input";
  if (!decision || !control || (done && !field.hasAttribute("data-local-unfinished"))) return;
  const value = valueIn(field, control, decision.valueOf(control), done);
  markUnfinished(field, value === undefined && !(done && !field.value), done);
  if (value !== undefined) {
    dropUnfinished(row);
    clearError(decision.item);
    // Sliding back to where it began gives a control its token back.
    const isBack = value === resolved(control, control.value) && !field.name.startsWith("token.");
    decision.outbox?.add({ [control.id]: isBack ? control.value : value });
    showValue(row, control, decision.valueOf(control));
  } else if (type === "keydown" && field.value) {
    explainUnfinished(decision.item, field);
  }
  show();
}

/** @param {HTMLFormElement} form @param {SubmitEvent} event */
async function submit(form, event) {
  event.preventDefault();
  const decision = decisionAt(form);
  const { value, formAction } = /** @type {HTMLButtonElement} */ (event.submitter);
  if (!decision || form.hasAttribute("data-local-busy")) return;
  if (value === "reset") {
    dropUnfinished(form);
    clearError(form);
    decision.outbox?.add(Object.fromEntries(decision.definition.controls.map(({ id, value }) => [id, value])));
    return show();
  }
  if (!value) return;
  form.setAttribute("data-local-busy", "");
  await (value === "save" ? save : discard)(decision, formAction).finally(() =>
    form.removeAttribute("data-local-busy"),
  );
}

/** When the decision that has the focus, or is on show, is saved, its entry in the history takes over. */
function followIntoHistory() {
  /** @type {Element | null | undefined} */
  let unfolded;
  let focused = false;
  hear(document, "updating", () => {
    unfolded = tab.querySelector("#open-decisions details[open]")?.parentElement;
    focused = tab.contains(document.activeElement);
  });
  hear(document, "updated", () => {
    if (!unfolded || unfolded.isConnected) return;
    const saved = document.getElementById(unfolded.id.replace("decision-", "saved-"));
    saved?.querySelector("details")?.setAttribute("open", "");
    if (focused) (saved?.querySelector("summary") ?? one("#decisions")).focus();
  });
}

followIntoHistory();
hear(document, "updated", read);
hear(tab, "stated", (draft, { target }) => {
  decisionAt(/** @type {Element} */ (target))?.accept(JSON.parse(draft));
  show();
});
on("input", ".control :is(input, select)", edit);
on("focusout", ".control input", edit);
on("keydown", ".control input", (field, event) => event.key === "Enter" && edit(field, event));
tab.addEventListener("keydown", (event) => {
  const field = unfinishedIn(tab).find((each) => each === event.target);
  if (event.key !== "Escape" || !field) return;
  // The first Escape gives up the text. Only the next one folds the decision.
  event.stopPropagation();
  markUnfinished(field, false);
  clearError(/** @type {HTMLFormElement} */ (field.form));
  show();
});
on("submit", ".decision form", submit);
on("click", ".decision summary", (summary) => {
  const decision = decisionAt(summary);
  if (decision?.outbox && !summary.parentElement.open) reveal(decision);
});
on("click", "[data-tab=decisions]", () => {
  const unfolded = tab.querySelector("#open-decisions details[open]");
  const decision = unfolded && decisionAt(unfolded);
  if (decision) reveal(decision);
});
const onShow = new MutationObserver(show);
onShow.observe(tab, { subtree: true, attributeFilter: ["open", "hidden"] });
onShow.observe(one("#workspace"), { attributeFilter: ["data-drawer-open"] });
compact.addEventListener("change", show);
startPage(show);
startPeeking((button, peeking) => {
  const decision = decisionAt(button);
  if (decision) decision.peeking = peeking;
  button.ariaPressed = String(peeking);
  show();
});
startPicking(async (picked) => {
  opening = true;
  const id = await picked;
  await catchUp();
  opening = false;
  const decision = decisions.get(`decision-${id}`);
  if (decision) unfold(decision);
});
read();
