// Every tool by keyboard. The arrow keys move the crosshair or the selection if there is one, and else they page.
import { all, one } from "../dom.js";
import { t } from "../texts.js";
import { bringIntoView, middleSpot, pan, shownSize } from "./camera.js";
import { beginChanging, beginDrawing, canChange, cancel, editor, extend, finish, select } from "./editor.js";
import { cardOf, closePinDraft, openPinDraft } from "./pins.js";
import { clearFromSheet, dialog, elementOf, hint, items, placeOnSheet, scene } from "./scene.js";
import { inside } from "./shape.js";

/** @typedef {import("./shape.js").Spot} Spot */

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, string>} Other keys for the shortcuts that the buttons name. */
const SYNONYMS = { "Control+Y": "Control+Shift+Z", Backspace: "Delete", "=": "+" };
const STEP = 10;

/** @type {Spot | undefined} */
let crosshair;
/** @type {Spot | undefined} How far a key that is held down has moved the selection. */
let nudged;

/** @param {Spot} spot */
function aimAt(spot) {
  crosshair = inside(spot);
  clearFromSheet("crosshair");
  placeOnSheet("crosshair", crosshair);
  bringIntoView(crosshair);
}

/** Says what the keys do now. */
function explain() {
  const { tool, gesture, selected } = editor;
  scene.canvas.dataset.keyed = "";
  if (crosshair) return hint(t(gesture ? "viewerFinish" : tool === "point" ? "viewerAimPin" : "viewerAim"));
  if (!selected) return hint(t(tool === "select" ? "viewerBrowse" : "viewerResume"));
  const every = items();
  const button = one(`[data-tool=${selected.shape.kind}]`, dialog);
  const name = elementOf(selected)?.querySelector("a")?.ariaLabel ?? button?.textContent ?? "";
  const place = { name, index: every.findIndex(({ id }) => id === selected.id) + 1, count: every.length };
  hint(t(canChange(selected) ? "viewerSelected" : "viewerFixed", place));
}

/** Hides the crosshair and the hints. It returns whether there was a crosshair. */
export function putKeysAway() {
  const aimed = Boolean(crosshair);
  if (aimed) cancel();
  crosshair = undefined;
  clearFromSheet("crosshair");
  delete scene.canvas.dataset.keyed;
  hint("");
  return aimed;
}

/** Hands a tool that was chosen by keyboard to the arrow keys. */
export function takeUpTool() {
  scene.canvas.focus();
  if (editor.tool === "select") putKeysAway();
  else aimAt(crosshair ?? middleSpot());
  explain();
}

/** @param {number} step */
function selectNext(step) {
  const every = items();
  const at = every.findIndex(({ id }) => id === editor.selected?.id);
  const next = every.at((at < 0 && step < 0 ? -1 : at + step) % every.length);
  select(next);
  if (!next) return;
  bringIntoView(next.shape.spots[0]);
  cardOf(next.id)?.scrollIntoView({ block: "nearest" });
}

/** @param {KeyboardEvent} event */
function enter({ shiftKey }) {
  if (editor.tool === "select") selectNext(shiftKey ? -1 : 1);
  else if (!crosshair) aimAt(middleSpot());
  else if (editor.tool === "point") openPinDraft(crosshair);
  else if (editor.gesture) finish();
  else beginDrawing(crosshair);
  explain();
}

/** @param {KeyboardEvent} event */
function arrow({ key, shiftKey, altKey, target }) {
  const [dx, dy] = DIRECTIONS[key];
  const { width, height } = shownSize();
  const step = altKey ? 1 : crosshair && shiftKey ? 5 * STEP : STEP;
  /** @param {Spot} from */
  const onward = (from) => ({ x: from.x + (dx * step) / width, y: from.y + (dy * step) / height });
  const { selected } = editor;
  const onPicture = target === scene.canvas;
  if (onPicture && crosshair) {
    aimAt(onward(crosshair));
    extend(crosshair);
  } else if (onPicture && selected && canChange(selected)) {
    const corner = selected.shape.kind === "arrow" ? 1 : 2;
    if (!nudged) beginChanging({ x: 0, y: 0 }, shiftKey && selected.colour ? corner : undefined);
    nudged = onward(nudged ?? { x: 0, y: 0 });
    extend(nudged);
  } else if (dx && !shiftKey && !altKey) {
    one(dx < 0 ? "#viewer-prev" : "#viewer-next")?.click();
  } else if (onPicture && !altKey) {
    pan(-dx * 5 * STEP, -dy * 5 * STEP);
  } else {
    return false;
  }
  return true;
}

/** Takes one step back: out of the comment box, the gesture, the crosshair or the selection, and last the viewer. */
function retreat() {
  if (closePinDraft()) return;
  if (cancel()) return explain();
  if (putKeysAway()) return;
  if (editor.selected) select(undefined);
  else dialog.close();
}

/** @param {KeyboardEvent} event */
function shortcut({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  const held = ctrlKey || metaKey ? `Control+${shiftKey ? "Shift+" : ""}` : "";
  const name = held + (key.length === 1 ? key.toUpperCase() : key);
  const wanted = altKey ? "" : (SYNONYMS[name] ?? name);
  const button = all("[aria-keyshortcuts]", dialog).find(({ ariaKeyShortcuts }) => ariaKeyShortcuts === wanted);
  button?.click();
  return Boolean(button);
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key was the viewer's.
 */
function handle(event) {
  const { key, target } = event;
  if (key === "Escape") retreat();
  else if (/** @type {Element} */ (target).closest("textarea, select, input:not([type=checkbox]), #pin-draft"))
    return false;
  else if (event.ctrlKey || event.metaKey) return shortcut(event);
  else if (key in DIRECTIONS) return arrow(event);
  else if (target === scene.canvas && (key === "Enter" || key === " ")) enter(event);
  else return shortcut(event);
  return true;
}

export function startKeys() {
  // On the window, so that forms and lists in the viewer get each key first.
  addEventListener("keydown", (event) => {
    if (dialog.open && !event.defaultPrevented && !event.isComposing && handle(event)) event.preventDefault();
  });
  addEventListener("keyup", ({ key, target }) => {
    if (nudged) finish();
    nudged = undefined;
    if (dialog.open && key === "Tab" && target === scene.canvas) explain();
  });
}
