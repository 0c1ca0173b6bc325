import { clamp } from "../dom/geometry.js";
import { add, place, remove } from "./layer.js";

/**
 * @typedef {import("../protocol.js").Rect} Rect
 * @typedef {{rect: Rect, look: "candidate" | "chosen" | "picked" | "passage" | "region" | "flash"}} Box
 * @typedef {{rect: Rect, name: string, detail?: string}} Caption
 */

const LABEL_HEIGHT = 22;
const GAP = 6;

/** Boxes and a label on the overlay. Each `draw` replaces the last. */
export class Outline {
  /** @type {HTMLElement[]} */
  #boxes = [];
  /** @type {HTMLElement | undefined} */
  #label;

  /**
   * @param {Box[]} boxes
   * @param {Caption} [caption]
   */
  draw(boxes, caption) {
    boxes.forEach(({ rect, look }, index) => {
      this.#boxes[index] ??= add("div", "");
      this.#boxes[index].className = `box ${look}`;
      place(this.#boxes[index], rect);
    });
    for (const spare of this.#boxes.splice(boxes.length)) remove(spare);
    if (caption) return this.#caption(caption);
    if (this.#label) remove(this.#label);
    this.#label = undefined;
  }

  /** @param {Caption} caption */
  #caption({ rect, name, detail = "" }) {
    if (!this.#label) {
      this.#label = add("div", "label");
      this.#label.append(document.createElement("span"), document.createElement("span"));
      this.#label.children[0].setAttribute("data-proofpin-label", "");
    }
    this.#label.children[0].textContent = name;
    this.#label.children[1].textContent = detail;
    const above = rect.y - LABEL_HEIGHT - GAP;
    const below = rect.y + rect.height + GAP;
    const lowest = innerHeight - LABEL_HEIGHT - GAP;
    const y = above >= 0 ? above : below <= lowest ? below : rect.y + GAP;
    const x = clamp(rect.x - 2, 4, innerWidth - this.#label.offsetWidth - 4);
    place(this.#label, { x: Math.round(x), y: Math.round(clamp(y, 2, lowest)) });
  }
}
