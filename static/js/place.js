import { htmx } from "./forms.js";

/** @param {Element} item */
const orderOf = (item) => (item.getAttribute("data-order") ?? "0").split(".").map(Number);

/**
 * @param {number[]} a
 * @param {number[]} b
 */
const precedes = ([a, aNext = 0], [b, bNext = 0]) => a < b || (a === b && aNext < bNext);

/**
 * Inserts an item among those of a list by its `data-order`, unless it belongs to a page that is not loaded.
 * @param {Element} list
 * @param {Element} item
 */
function insert(list, item) {
  const order = orderOf(item);
  const unloadedBefore = list.firstElementChild?.getAttribute("data-unloaded-before");
  if (unloadedBefore && precedes(order, [Number(unloadedBefore)])) return [];
  let previous = list.lastElementChild;
  while (previous && precedes(order, orderOf(previous))) previous = previous.previousElementSibling;
  if (previous) previous.after(item);
  else list.prepend(item);
  return [item];
}

/** Teaches htmx the swap style "place": morph the item if the page has it, else insert it in order. */
export function definePlace() {
  /** @type {{morph: (old: Element, fragment: DocumentFragment, inner: boolean) => void}} */
  let internals;
  htmx.registerExtension("place", {
    init: (/** @type {typeof internals} */ api) => {
      internals = api;
    },
    handle_swap: (
      /** @type {string} */ style,
      /** @type {Element} */ list,
      /** @type {DocumentFragment} */ fragment,
    ) => {
      const item = style === "place" && fragment.firstElementChild;
      if (!item) return false;
      const shown = document.getElementById(item.id);
      if (!shown) return insert(list, item);
      internals.morph(shown, fragment, false);
      return [shown];
    },
  });
}
