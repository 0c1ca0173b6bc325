// Shows the notes of the moment that is paused. The frame is as it was, so each is where it was put.
import { holds } from "../dom/geometry.js";
import { addMarkerButton, labelMarkerButton } from "../markers/button.js";
import { spotFor } from "../markers/spot.js";
import { place, remove } from "../overlay/layer.js";
import { Outline } from "../overlay/outline.js";

/** @typedef {import("../protocol.js").Marker & {anchor: import("./protocol.js").Still}} Marker */

const FLASH_MS = 1600;

export class Pins {
  /** @type {Marker[]} */
  markers = [];
  #link;
  /** @type {HTMLElement[]} */
  #buttons = [];
  #outline = new Outline();
  #flash = 0;

  /** @param {import("../bridge/connect.js").Link} link */
  constructor(link) {
    this.#link = link;
  }

  /** @param {import("../protocol.js").Point} point */
  isAt = (point) => this.#buttons.some((button) => holds(button.getBoundingClientRect(), point));

  /** @param {number} time NaN while playing. */
  show(time) {
    for (const button of this.#buttons) remove(button);
    /** @type {import("../protocol.js").Point[]} */
    const taken = [];
    const here = this.markers.filter(({ anchor }) => anchor.moment?.time === time);
    this.#buttons = here.map((marker) => {
      const button = addMarkerButton();
      labelMarkerButton(button, marker, this.#link.markerLabel);
      button.onclick = () => this.#link.send("marker", { id: marker.id });
      const spot = spotFor(marker.anchor.bounds, taken);
      taken.push(spot);
      place(button, spot);
      return button;
    });
  }

  /** @param {import("../protocol.js").Rect} [rect] Nothing ends the flash. */
  flash(rect) {
    clearTimeout(this.#flash);
    this.#outline.draw(rect ? [{ rect, look: "flash" }] : []);
    if (rect) this.#flash = setTimeout(() => this.flash(), FLASH_MS);
  }
}
