// A pin is a note. It is saved with its comment, and can be moved or deleted until it is sent.
import { all, clamp, hear, on, one, randomID } from "../dom.js";
import { clearError } from "../forms.js";
import { forget, remember } from "../keep.js";
import { perform, record } from "./history.js";
import { save } from "./saving.js";
import { clearFromSheet, dialog, placeOnSheet, scene } from "./scene.js";
import { corners } from "./shape.js";

/** @typedef {import("./scene.js").Item} Item */

const GAP = 22;

/** @type {Map<string, string>} A deleted note's ID is never used again, so Undo brings its pin back under another. */
const successors = new Map();

/** @type {(id: string) => string} */
const current = (id) => (successors.has(id) ? current(successors.get(id) ?? "") : id);

/** @param {string} id */
export const cardOf = (id) => document.getElementById(`pin-${id}`);

/** @param {Item} pin */
export function showPinAt({ id, shape }) {
  const [{ x, y }] = corners(shape);
  const element = document.getElementById(`spot-${id}`);
  element?.setAttribute("data-shape", JSON.stringify(shape));
  for (const part of element ? all("a > *", element) : []) {
    part.setAttribute("x", `${x * 100}%`);
    part.setAttribute("y", `${y * 100}%`);
  }
}

/**
 * @param {Item} before
 * @param {Item} after
 */
export function movePin(before, after) {
  /** @type {(from: Item, to: Item) => void} */
  const move = (from, to) => {
    const id = current(to.id);
    save({
      path: `notes/${id}/move`,
      fields: () => ({ shape: JSON.stringify(to.shape) }),
      show: () => showPinAt({ ...to, id }),
      revert: () => showPinAt({ ...from, id }),
    });
  };
  perform({ redo: () => move(before, after), undo: () => move(after, before) });
}

/** @param {Item} pin */
function presence({ id, shape }) {
  const frame = scene.frame;
  let comment = "";
  return {
    remove() {
      const gone = current(id);
      const read = () => {
        comment = cardOf(gone)?.querySelector(".comment")?.textContent ?? comment;
        return cardOf(gone)?.querySelector("[name=version]")?.getAttribute("value");
      };
      const version = read();
      save({ path: `notes/${gone}/delete`, fields: () => ({ version: read() ?? version ?? "1" }) });
    },
    restore() {
      const key = randomID();
      successors.set(current(id), key);
      save({ path: `frames/${frame}/pins`, fields: () => ({ key, comment, shape: JSON.stringify(shape) }) });
    },
  };
}

/** @param {Item} pin */
export function deletePin(pin) {
  const { remove, restore } = presence(pin);
  perform({ redo: remove, undo: restore });
}

/** @returns {HTMLFormElement} */
const draft = () => one("#pin-draft");

/** @type {(name: string) => HTMLInputElement} */
const field = (name) => one(`[name=${name}]`, draft());

/** @param {import("./shape.js").Spot} spot */
export function openPinDraft(spot) {
  const form = draft();
  clearFromSheet("new-pin");
  const { x, y, width, height } = placeOnSheet("new-pin", spot).getBoundingClientRect();
  field("shape").value = JSON.stringify({ kind: "point", spots: [spot] });
  remember(form);
  clearError(form);
  form.hidden = false;
  const area = scene.canvas.getBoundingClientRect();
  const right = x + width / 2 + GAP;
  const left = right + form.offsetWidth > area.right ? right - 2 * GAP - form.offsetWidth : right;
  form.style.setProperty("--x", `${Math.max(8, left)}px`);
  form.style.setProperty("--y", `${clamp(y + height / 2 - GAP, area.top + 8, area.bottom - form.offsetHeight - 8)}px`);
  field("comment").focus();
}

/** Closes the comment box, which keeps its text. It returns whether the box was open. */
export function closePinDraft() {
  if (!draft() || draft().hidden) return false;
  scene.canvas.focus();
  draft().hidden = true;
  clearFromSheet("new-pin");
  return true;
}

/** @type {Item | undefined} */
let submitted;

hear(dialog, "htmx:config:request", ({ ctx }) => {
  if (ctx.sourceElement === draft()) submitted = { id: field("key").value, shape: JSON.parse(field("shape").value) };
});
hear(dialog, "accepted", (_, { target }) => {
  if (target !== draft() || !submitted) return;
  const { remove, restore } = presence(submitted);
  record({ undo: remove, redo: restore });
  // The next pin may have been placed while this one was on its way.
  if (field("shape").value === JSON.stringify(submitted.shape) && !field("comment").value) closePinDraft();
});
on("click", "#pin-draft [data-cancel]", ({ form }) => {
  forget(form);
  closePinDraft();
});
