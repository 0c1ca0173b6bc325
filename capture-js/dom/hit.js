import { boundsOf, holds, intoFrames } from "./geometry.js";
import { hasOwnText } from "./text.js";
import { innerRoot, isOurs, rootOf, styleOf } from "./tree.js";

/** Set on frames that cannot be read, while they are made to let the pointer through. */
export const SEALED = "data-proofpin-sealed";

const CONTENT = "a,button,input,select,textarea,img,picture,video,canvas,iframe,embed,object,svg *";
const CLEAR = /^(transparent|rgba\(.*, 0\)|.*\/ 0\))$/;

/**
 * Returns the element that a person sees at a point of a document's viewport, inside shadow roots and frames too.
 * @param {Document} top
 * @param {import("../protocol.js").Point} point
 * @param {Element[]} [sealed] Frames that hit testing passes over.
 * @param {(veil: Element) => void} [passed] Told of each invisible element that lay over the one returned.
 * @returns {Element | undefined}
 */
export function elementAt(top, point, sealed = [], passed) {
  let found;
  for (let root = /** @type {import("./tree.js").Root | undefined} */ (top); root;) {
    const { x, y } = intoFrames(point, root.ownerDocument ?? root, top);
    const first = root.elementFromPoint(x, y);
    // Listing everything under a point takes far longer than finding the top, which usually settles it.
    const all = first && rootOf(first) === root && showsItself(first) ? [first] : root.elementsFromPoint(x, y);
    const stack = all.filter((element) => rootOf(element) === root && !isOurs(element));
    /** @type {Element | undefined} */
    const hit = stack.find((element, index) => !isVeil(element, stack.slice(index + 1)));
    if (hit && passed) stack.slice(0, stack.indexOf(hit)).forEach(passed);
    found = hit ?? found;
    root = hit && innerRoot(hit);
  }
  const around = found;
  found = sealed.find((frame) => around?.contains(frame) && holds(boundsOf(frame, top), point)) ?? found;
  return found && wholeIcon(found);
}

/**
 * A veil shows nothing itself and lies over something else, as the empty container of toasts does.
 * @param {Element} element
 * @param {Element[]} below
 */
function isVeil(element, below) {
  if (!element.checkVisibility({ opacityProperty: true })) return below.length > 0;
  return !below.every((other) => other.contains(element)) && !showsItself(element);
}

/** @param {Element} element */
function showsItself(element) {
  if (isOurs(element) || !element.checkVisibility({ opacityProperty: true })) return false;
  if (element.matches(CONTENT) || showsItsBox(element)) return true;
  return hasOwnText(element) || !!innerRoot(element);
}

/** @param {Element} element */
export function showsItsBox(element) {
  const style = styleOf(element);
  return !CLEAR.test(style.backgroundColor) || style.backgroundImage !== "none" || style.borderWidth !== "0px";
}

/**
 * A stroke of an icon is never what was meant, while a bar of a chart is.
 * @param {Element} element
 */
function wholeIcon(element) {
  const drawing = /** @type {SVGElement} */ (element).ownerSVGElement;
  const box = drawing?.getBoundingClientRect();
  return drawing && box && Math.max(box.width, box.height) <= 48 ? drawing : element;
}
