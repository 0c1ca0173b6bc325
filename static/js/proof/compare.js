// The comparison of one proof, and the run through all that await the person.
import { all, hear, loadStyles, on, one } from "../dom.js";
import { load } from "../live.js";
import { notify } from "../notices.js";
import { inTask } from "../server.js";
import { t } from "../texts.js";
import { drawDifferences } from "./differences.js";

const MODE = "proofpin:compare";

const dialog = Object.assign(document.createElement("dialog"), { id: "compare", className: "compare" });
const content = document.createElement("div");
dialog.append(content, Object.assign(document.createElement("div"), { className: "notices", ariaLive: "polite" }));
dialog.setAttribute("aria-labelledby", "compare-title");
one("#workspace").append(dialog);

const styled = loadStyles(document.head, one("#proofs").dataset.styles);

let mode = localStorage.getItem(MODE) ?? "beside";
/** The note that a choice is on its way for. */
let decided = "";

const shown = () => /** @type {HTMLElement | null} */ (content.firstElementChild);

/** @returns {{id: string, number: number}[]} */
const awaiting = () => JSON.parse(one("#proofs").dataset.awaiting ?? "[]");

/** @param {1 | -1} step */
function neighbour(step) {
  const own = Number(shown()?.dataset.number);
  const others = awaiting().filter(({ number }) => number !== own);
  if (step < 0) others.reverse();
  return others.find(({ number }) => (number - own) * step > 0) ?? others[0];
}

/** @param {1 | -1} step */
const go = (step) => neighbour(step) && compare(neighbour(step).id);

/** Puts back what the script owns, after a swap or a live update. */
function refresh() {
  const stage = one(".compare-stage", content);
  if (!stage) return;
  const { across: width, down: height, density, pair } = stage.dataset;
  const current = pair ? mode : "beside";
  stage.style.setProperty("--width", width ?? null);
  stage.style.setProperty("--height", height ?? null);
  dialog.dataset.showing = current;
  for (const button of all("[data-shows]", content)) button.ariaPressed = String(button.dataset.shows === current);
  const place = awaiting().findIndex(({ id }) => id === shown()?.dataset.note) + 1;
  one("[data-progress]", content).textContent = place ? t("proofPlace", { place, count: awaiting().length }) : "";
  for (const button of all("[data-step]", content)) button.toggleAttribute("disabled", !neighbour(1));
  const canvas = /** @type {HTMLCanvasElement} */ (one("canvas", stage));
  if (current !== "differences" || canvas.dataset.localPair === pair) return;
  canvas.dataset.localPair = pair;
  drawDifferences(canvas, all(".compare-pair svg", stage), Number(density)).catch(reportError);
}

/** @param {string} noteID */
export async function compare(noteID) {
  await Promise.all([load(inTask(`/notes/${noteID}/proof`), content, "innerHTML"), styled]);
  if (shown()?.dataset.note !== noteID) return;
  dialog.style.removeProperty("--split");
  refresh();
  if (!dialog.open) dialog.showModal();
  shown()?.focus();
}

hear(dialog, "htmx:before:request", ({ ctx }) => {
  if (!ctx.sourceElement.dataset.check) decided = shown()?.dataset.note ?? "";
});
hear(document, "updated", () => {
  if (!dialog.open) return;
  refresh();
  if (document.activeElement === document.body) shown()?.focus();
  if (decided !== shown()?.dataset.note || awaiting().some(({ id }) => id === decided)) return;
  decided = "";
  if (neighbour(1)) return go(1);
  dialog.close();
  notify(t("allReviewed"));
});

dialog.addEventListener("close", () => {
  if (dialog.open) return;
  // The button that opened the run goes when the run is over.
  if (document.activeElement === document.body || dialog.contains(document.activeElement)) {
    (document.getElementById(`note-${shown()?.dataset.note}`) ?? one("#panel .tab")).focus();
  }
  content.replaceChildren();
});
dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
dialog.addEventListener("keydown", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (target.matches("textarea") || (target.matches("input") && event.key.startsWith("Arrow"))) return;
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const control = all("[aria-keyshortcuts]", content).find((each) => each.ariaKeyShortcuts?.split(" ").includes(key));
  if (!control) return;
  event.preventDefault();
  // A key that is held must not accept notes unseen.
  if (!event.repeat) control.click();
});

on("click", "#compare [data-shows]", (button) => {
  mode = button.dataset.shows;
  localStorage.setItem(MODE, mode);
  refresh();
  if (mode === "slider") one("[type=range]", content).focus();
  else if (!document.activeElement?.matches("button")) shown()?.focus();
});
on("click", "#compare [data-step]", (button) => go(button.dataset.step === "next" ? 1 : -1));
on("click", "#compare [data-close]", () => dialog.close());
on("input", "#compare [type=range]", (range) => dialog.style.setProperty("--split", `${range.value}%`));
