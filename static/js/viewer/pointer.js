// Mouse, pen and touch. One pointer uses the tool, and two fingers zoom and pan.

import { clamp } from "../dom.js";
import { isZoomed, pan, shownSize, spotAt, zoom } from "./camera.js";
import { beginChanging, beginDrawing, canChange, cancel, editor, extend, finish, select } from "./editor.js";
import { putKeysAway } from "./keyboard.js";
import { cardOf, openPinDraft } from "./pins.js";
import { dialog, itemOf, items, scene } from "./scene.js";
import { inside, surrounds, touches } from "./shape.js";

/** @type {Map<number, PointerEvent>} Where each pointer that is down was last seen. */
const pointers = new Map();
/** @type {{start: PointerEvent, spot: import("./shape.js").Spot, dragged: boolean} | undefined} */
let press;

/** @type {(event: Event, selector: string) => HTMLElement | null} */
const within = ({ target }, selector) => /** @type {Element} */ (target).closest(selector);

/** @type {(a: PointerEvent, b: PointerEvent) => number} */
const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** @param {PointerEvent} event */
function markAt(event) {
  if (editor.hidden) return undefined;
  const [spot, size, reach] = [spotAt(event), shownSize(), event.pointerType === "touch" ? 16 : 7];
  const marks = items().filter(({ colour }) => colour);
  // When zoomed in, a drag inside a rectangle pans, since the rectangle may fill the screen.
  /** @param {import("./scene.js").Item} mark */
  const isSolid = ({ id, shape }) => id === editor.selected?.id || (shape.kind === "rectangle" && !isZoomed());
  marks.reverse();
  return (
    marks.find(({ shape }) => touches(shape, spot, size, reach)) ??
    marks.find((mark) => isSolid(mark) && surrounds(mark.shape, spot))
  );
}

/** @param {PointerEvent} event */
function down(event) {
  if (event.isPrimary) pointers.clear();
  if (!within(event, "#canvas") || event.button > 1) return;
  putKeysAway();
  pointers.set(event.pointerId, event);
  press = { start: event, spot: spotAt(event), dragged: pointers.size > 1 || event.button === 1 };
  if (press.dragged) return void cancel();
  const [pin, handle] = [within(event, "[data-spot]"), within(event, "[data-handle]")];
  if (handle) return beginChanging(press.spot, Number(handle.dataset.handle));
  if (editor.tool === "select" || (pin && editor.tool === "point")) {
    select(pin ? itemOf(pin) : markAt(event));
    beginChanging(press.spot);
  } else if (editor.tool !== "point") {
    beginDrawing(press.spot);
  }
}

/** @param {PointerEvent} event */
function move(event) {
  const last = pointers.get(event.pointerId);
  if (!last || !press) {
    const hovers = editor.tool === "select" && within(event, "#canvas");
    return void scene.canvas.toggleAttribute("data-over", Boolean(hovers) && canChange(markAt(event)));
  }
  if (!press.dragged && apart(event, press.start) < (event.pointerType === "touch" ? 6 : 3)) return;
  // Not before now, because a captured pointer's click would miss the pin or box under it.
  if (!press.dragged) scene.canvas.setPointerCapture(event.pointerId);
  press.dragged = true;
  pointers.set(event.pointerId, event);
  if (editor.gesture) return extend(...[...(event.getCoalescedEvents?.() ?? []), event].map(spotAt));
  pan((event.clientX - last.clientX) / pointers.size, (event.clientY - last.clientY) / pointers.size);
  const other = [...pointers.values()].find(({ pointerId }) => pointerId !== event.pointerId);
  if (!other) return;
  const middle = { clientX: (event.clientX + other.clientX) / 2, clientY: (event.clientY + other.clientY) / 2 };
  zoom(apart(event, other) / (apart(last, other) || 1), middle);
}

/** @param {PointerEvent} event */
function up(event) {
  if (!pointers.delete(event.pointerId)) return;
  if (event.type === "pointerup") finish();
  else cancel();
}

/** @param {MouseEvent} event */
function click(event) {
  const [ended, pin] = [press, within(event, "[data-spot]")];
  press = undefined;
  if (pin) event.preventDefault();
  if (ended?.dragged && event.detail) return;
  if (pin) {
    select(itemOf(pin));
    // A pin that can still be changed leaves the keys to the picture.
    const card = cardOf(itemOf(pin).id);
    card?.scrollIntoView({ block: "nearest" });
    (event.detail && canChange(editor.selected) ? scene.canvas : card)?.focus();
  } else if (ended && editor.tool === "point" && within(event, ".layers")) {
    // A click's own position is rounded to whole pixels, each of which may be a dozen of the picture's.
    editor.hidden = false;
    select(undefined);
    openPinDraft(inside(ended.spot));
  }
}

/** @param {WheelEvent} event */
function wheel(event) {
  if (!within(event, "#canvas")) return;
  event.preventDefault();
  const unit = event.deltaMode ? 16 : 1;
  // A pinch on a trackpad arrives as a wheel with Ctrl.
  if (event.ctrlKey || event.metaKey) zoom(2 ** clamp((-event.deltaY * unit) / 100, -0.5, 0.5), event);
  else pan(-event.deltaX * unit, -event.deltaY * unit);
}

export function startPointers() {
  dialog.addEventListener("pointerdown", down);
  dialog.addEventListener("pointermove", move);
  dialog.addEventListener("pointerup", up);
  dialog.addEventListener("pointercancel", up);
  dialog.addEventListener("click", click);
  dialog.addEventListener("wheel", wheel, { passive: false });
  // Or a quick stroke would start an unseen fling, and the next tap would only stop that.
  dialog.addEventListener("touchmove", (event) => within(event, "#canvas") && event.preventDefault(), {
    passive: false,
  });
  dialog.addEventListener("dragstart", (event) => within(event, "#canvas") && event.preventDefault());
}
