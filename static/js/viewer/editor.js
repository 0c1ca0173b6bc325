// The tool, the colour, the selection and the gesture under way. Pointers and keys both drive these.
import { all, one, randomID } from "../dom.js";
import { shownSize } from "./camera.js";
import { history } from "./history.js";
import { changeMark, drawMark } from "./marks.js";
import { cardOf, closePinDraft, deletePin, movePin, showPinAt } from "./pins.js";
import { clearFromSheet, dialog, elementOf, itemOf, placeOnSheet, scene } from "./scene.js";
import { corners, distance, handles, inside, moved, resized } from "./shape.js";

/** @typedef {import("./scene.js").Item} Item */
/** @typedef {import("./shape.js").Spot} Spot */

/** A smaller drawing, in pixels on screen, was a slip of the hand. */
const SMALLEST = 5;

export const editor = {
  tool: "select",
  colour: "red",
  hidden: false,
  /** @type {Item | undefined} */
  selected: undefined,
  /** @type {{before?: Item, item: Item, follow: (spot: Spot) => import("./shape.js").Shape} | undefined} */
  gesture: undefined,
};

const canEdit = () => Boolean(one("[data-tool]", dialog));

/** @param {Item | undefined} item */
export const canChange = (item) => Boolean(item && !item.fixed && canEdit());

/** @type {(button: HTMLButtonElement | null, enabled: unknown) => void} */
function enable(button, enabled) {
  if (!button) return;
  if (!enabled && button === document.activeElement) scene.canvas.focus();
  button.disabled = !enabled;
}

/** Makes the controls and the selection show the state, which a live update may also have changed. */
export function refresh() {
  if (!scene.canvas.isConnected) return;
  const element = editor.selected && elementOf(editor.selected);
  editor.selected = element ? itemOf(element) : undefined;
  const { tool, colour, hidden, selected, gesture } = editor;
  for (const button of all("[data-tool]", dialog)) button.ariaPressed = String(button.dataset.tool === tool);
  for (const button of all("[data-ink]", dialog)) button.ariaPressed = String(button.dataset.ink === colour);
  one("[data-command=hide]", dialog).ariaPressed = String(hidden);
  scene.canvas.toggleAttribute("data-markup-hidden", hidden);
  scene.canvas.toggleAttribute("data-drawing", tool !== "select");
  enable(one("[data-command=undo]", dialog), history().done.length);
  enable(one("[data-command=redo]", dialog), history().undone.length);
  enable(one("[data-command=remove]", dialog), canChange(selected));
  const somethingNew = history().done.length || one("[data-pending], [form=viewer-send]", dialog);
  enable(one("#viewer-send button"), somethingNew);

  for (const old of all(":is(.spots, .viewer-pins) [data-local-current]", dialog))
    old.removeAttribute("data-local-current");
  if (selected && !selected.colour)
    for (const part of [element, cardOf(selected.id)]) part?.setAttribute("data-local-current", "");
  // A finger goes on reporting to the handle that it landed on, so that must stay until the gesture ends.
  if (gesture) return;
  clearFromSheet("handle");
  if (selected?.colour && canEdit())
    for (const [index, spot] of handles(selected.shape).entries())
      placeOnSheet("handle", spot).dataset.handle = String(index);
}

/** @param {Item | undefined} item */
export function select(item) {
  editor.selected = item;
  if (item) editor.hidden = false;
  refresh();
}

/** @param {string} tool */
export function chooseTool(tool) {
  cancel();
  closePinDraft();
  Object.assign(editor, { tool, hidden: false });
  select(undefined);
}

/** @param {string} colour */
export function chooseColour(colour) {
  const { selected } = editor;
  editor.colour = colour;
  if (selected?.colour && selected.colour !== colour) changeMark(selected, { ...selected, colour });
  refresh();
}

export function toggleMarkup() {
  editor.hidden = !editor.hidden;
  select(undefined);
}

export function removeSelected() {
  const { selected } = editor;
  if (!selected || !canChange(selected)) return;
  if (selected.colour) changeMark(selected, undefined);
  else deletePin(selected);
  select(undefined);
}

/** @param {Spot} start */
export function beginDrawing(start) {
  const kind = editor.tool;
  const spots = [inside(start)];
  /** @param {Spot} spot */
  const follow = (spot) => {
    if (kind !== "path") return { kind, spots: [spots[0], inside(spot)] };
    if (distance(spots[spots.length - 1], inside(spot), shownSize()) >= 1) spots.push(inside(spot));
    // A very long line gives up detail, not length.
    if (spots.length > scene.maxSpots) spots.splice(0, Infinity, ...spots.filter((_, index) => index % 2 === 0));
    return { kind, spots };
  };
  editor.hidden = false;
  select(undefined);
  editor.gesture = { item: { id: randomID(), colour: editor.colour, shape: follow(start) }, follow };
}

/**
 * Starts to move the selection, or to resize it by a handle.
 * @param {Spot} start
 * @param {number} [handle]
 */
export function beginChanging(start, handle) {
  const before = editor.selected;
  if (!before || !canChange(before)) return;
  /** @param {Spot} spot */
  const follow = ({ x, y }) => {
    const by = { x: x - start.x, y: y - start.y };
    return handle === undefined ? moved(before.shape, by) : resized(before.shape, handle, by);
  };
  editor.gesture = { before, item: before, follow };
}

/** @param {Spot[]} spots Where the gesture has been since the last call. */
export function extend(...spots) {
  const { gesture } = editor;
  if (!gesture) return;
  for (const spot of spots) gesture.item = { ...gesture.item, shape: gesture.follow(spot) };
  if (!gesture.item.colour) return showPinAt(gesture.item);
  drawMark(one(":scope > .scratch", scene.sheet), gesture.item);
  if (!gesture.before) return;
  elementOf(gesture.before)?.toggleAttribute("data-local-lifted", true);
  const grips = handles(gesture.item.shape);
  for (const [index, { style }] of all(":scope > .handle", scene.sheet).entries())
    Object.assign(style, { left: `${grips[index].x * 100}%`, top: `${grips[index].y * 100}%` });
}

/** Ends the gesture, and leaves things as they were. It returns whether there was one. */
export function cancel() {
  const { gesture } = editor;
  if (!gesture) return false;
  editor.gesture = undefined;
  one(":scope > .scratch", scene.sheet).replaceChildren();
  if (gesture.before?.colour) elementOf(gesture.before)?.removeAttribute("data-local-lifted");
  else if (gesture.before) showPinAt(gesture.before);
  refresh();
  return true;
}

export function finish() {
  if (!editor.gesture) return;
  const { before, item } = editor.gesture;
  cancel();
  const [from, , to] = corners(item.shape);
  if (JSON.stringify(before?.shape) === JSON.stringify(item.shape)) return;
  if (before && !item.colour) movePin(before, item);
  else if (distance(from, to, shownSize()) >= (before ? 1 : SMALLEST)) changeMark(before, item);
  refresh();
}
