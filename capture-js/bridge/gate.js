// Listeners run in the order they were added, so only ones added before the app's code can keep events from it.

/** @typedef {(event: any) => void} Guard */

const GUARDS = Symbol.for("proofpin.guards");

const INPUT = `pointerdown pointermove pointerup pointercancel pointerover pointerout pointerenter pointerleave
gotpointercapture lostpointercapture mousedown mousemove mouseup mouseover mouseout mouseenter mouseleave click auxclick
dblclick contextmenu dragstart touchstart touchmove touchend touchcancel keydown keypress keyup beforeinput focus blur
focusin focusout selectstart selectionchange cancel`.split(/\s/);

/**
 * Returns the functions that see a window's or shadow root's input events before the app does.
 * @param {EventTarget & {[GUARDS]?: Set<Guard>}} target
 * @returns {Set<Guard>}
 */
export function guardsOf(target) {
  if (target[GUARDS]) return target[GUARDS];
  const guards = new Set();
  Object.defineProperty(target, GUARDS, { value: guards });
  /** @type {Guard} */
  const pass = (event) => {
    for (const guard of guards) guard(event);
  };
  for (const type of INPUT) {
    // A touch listener that is not passive makes scrolling wait for scripts.
    target.addEventListener(type, pass, { capture: true, passive: type.startsWith("touch") });
  }
  return guards;
}

/**
 * Keeps an event from the app and from the browser.
 * @param {Event} event
 */
export function swallow(event) {
  event.stopImmediatePropagation();
  if (!event.type.startsWith("touch") && !isBrowserKey(event)) event.preventDefault();
}

/**
 * Reloading, zooming, scrolling by the page and the like keep working while the app hears no keys.
 * @param {Event & Partial<KeyboardEvent>} event
 */
function isBrowserKey({ key, ctrlKey, metaKey }) {
  return !!key && (/^(F\d|Page|Home|End)/.test(key) || ((ctrlKey || metaKey) && key.length === 1));
}
