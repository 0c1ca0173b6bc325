// Links a step's boxes and its lists both ways. The layer never takes the pointer, so boxes are found by arithmetic.
import { all, clamp, one } from "./dom.js";

const ROW = ".step-details [data-box]";
/** A press that moves further than this is a drawing or a pan. */
const SLOP = 5;
/** @type {Record<string, number>} */
const STRIDES = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity };

/** The choice lasts from step to step. */
let boxesShown = false;
/** @type {{toggle?: HTMLInputElement, rows: {row: HTMLElement, box: number[]}[]}} */
let scene = { rows: [] };

/** @param {HTMLElement} row */
const boxOf = (row) => (row.dataset.box ?? "").split(" ").map(Number);

/**
 * @param {"hovered" | "chosen"} role
 * @param {HTMLElement | null} [row]
 */
function outline(role, row) {
  const rect = document.querySelector(`.step-chosen [data-${role}]`);
  rect?.classList.toggle("ocr", Boolean(row?.closest(".ocr")));
  const box = row ? boxOf(row) : [0, 0, 0, 0];
  for (const [i, name] of ["x", "y", "width", "height"].entries()) {
    if (rect?.getAttribute(name) !== `${box[i]}`) rect?.setAttribute(name, `${box[i]}`);
  }
}

/** @param {HTMLElement} row */
function choose(row) {
  const former = document.getElementById("chosen-element");
  former?.closest("[role=listbox]")?.removeAttribute("aria-activedescendant");
  former?.removeAttribute("aria-selected");
  former?.removeAttribute("id");
  row.id = "chosen-element";
  row.ariaSelected = "true";
  row.closest("details")?.setAttribute("open", "");
  row.closest("[role=listbox]")?.setAttribute("aria-activedescendant", row.id);
  row.scrollIntoView({ block: "nearest" });
  outline("chosen", row);
}

/**
 * Returns the row of the smallest box under the pointer.
 * @param {PointerEvent} event
 */
function rowAt({ target, clientX, clientY }) {
  /** @type {SVGSVGElement | null} */
  const boxes = boxesShown ? document.querySelector(".step-boxes") : null;
  const picture = boxes?.parentElement?.parentElement;
  if (!boxes || !(target instanceof Node) || !(picture?.contains(target) || target.contains(boxes))) return null;
  const { left, top, width, height } = boxes.getBoundingClientRect();
  const x = ((clientX - left) / width) * boxes.viewBox.baseVal.width;
  const y = ((clientY - top) / height) * boxes.viewBox.baseVal.height;
  let [found, least] = [/** @type {HTMLElement | null} */ (null), Infinity];
  for (const { row, box } of scene.rows) {
    const inside = x >= box[0] && y >= box[1] && x < box[0] + box[2] && y < box[1] + box[3];
    if (inside && box[2] * box[3] <= least) [found, least] = [row, box[2] * box[3]];
  }
  return found;
}

/**
 * @param {Event} event
 * @returns {HTMLElement | null}
 */
const rowOf = ({ target }) => (target instanceof Element ? target.closest(ROW) : null);

/** @param {KeyboardEvent} event */
function walk(event) {
  const list = event.target;
  if (!(list instanceof HTMLElement && list.matches(".step-details [role=listbox]") && event.key in STRIDES)) return;
  event.preventDefault();
  event.stopPropagation();
  const rows = all(ROW, list);
  const next = rows.findIndex((row) => row.ariaSelected) + STRIDES[event.key];
  choose(rows[clamp(next, 0, rows.length - 1)]);
}

/** Takes up the frame that the viewer shows. */
export function linkBoxes() {
  /** @type {HTMLInputElement | null} */
  const toggle = document.querySelector("#step-boxes");
  if (!toggle) return;
  if (toggle !== scene.toggle) {
    // It may have been ticked while this script was loading.
    toggle.checked ||= boxesShown;
    scene = { toggle, rows: all(ROW).map((row) => ({ row, box: boxOf(row) })) };
  }
  boxesShown = toggle.checked;
  one(".step-layer").toggleAttribute("data-local-boxes", boxesShown);
}

let pressed = { clientX: 0, clientY: 0 };
// Capturing, so that the viewer's tools cannot keep these from arriving.
const early = { capture: true };
document.addEventListener("change", ({ target }) => target === scene.toggle && linkBoxes());
document.addEventListener("keydown", walk, early);
document.addEventListener(
  "pointerdown",
  (event) => {
    pressed = event;
    outline("hovered");
  },
  early,
);
document.addEventListener(
  "pointerup",
  (event) => {
    if (event.button || Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) > SLOP) return;
    const row = rowOf(event) ?? rowAt(event);
    if (row) choose(row);
  },
  early,
);
document.addEventListener(
  "pointermove",
  (event) => event.buttons || outline("hovered", rowOf(event) ?? rowAt(event)),
  early,
);
