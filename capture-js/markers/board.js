// Keeps the markers of the current page on their targets.
import { findAnchor } from "../anchors/find.js";
import { samePage } from "../anchors/route.js";
import { Survey } from "../anchors/survey.js";
import { guardsOf } from "../bridge/gate.js";
import { holds } from "../dom/geometry.js";
import { allRoots } from "../dom/tree.js";
import { sleep } from "../dom/wait.js";
import { host, layer, place, raise, remove } from "../overlay/layer.js";
import { addMarkerButton, labelMarkerButton } from "./button.js";
import { clippersOf, firstLineIn, isBareText, isCovered, spotFor, visiblePart } from "./spot.js";
import { PageWatch } from "./watch.js";

/**
 * @typedef {import("../protocol.js").Marker} Marker
 *
 * @typedef {object} Pin
 * @property {Marker} marker
 * @property {import("../anchors/find.js").Found} [found]
 * @property {Element[]} clippers
 * @property {HTMLButtonElement} [button]
 * @property {Element} [text] The target, if its marker goes by its text and not its box.
 * @property {boolean} [covered]
 */

const SETTLE_MS = 100;
const SLICE_MS = 8;

export class Board {
  #link;
  /** @type {Marker[]} */
  #markers = [];
  /** @type {Map<string, Pin>} Those of this page. */
  #pins = new Map();
  /** @type {PageWatch | undefined} */
  #watch;
  #frame = 0;
  #restTimer = 0;
  #searching = false;
  #stale = false;
  #reported = "";

  /** @param {import("../bridge/connect.js").Link} link */
  constructor(link) {
    this.#link = link;
    link.onRoute.add(() => this.show(this.#markers));
  }

  /** @param {Marker[]} markers */
  show(markers) {
    this.#markers = markers;
    const route = this.#link.route();
    const old = this.#pins;
    const here = markers.filter(({ anchor }) => samePage(anchor.page.route, route));
    this.#pins = new Map(here.map((marker) => [marker.id, { clippers: [], ...old.get(marker.id), marker }]));
    for (const [id, { button }] of old) if (button && !this.#pins.has(id)) remove(button);

    if (here.length) {
      this.#watch ??= new PageWatch(this.#moved, this.#changed);
      guardsOf(window).add(this.#guard);
      return this.#changed();
    }
    this.#watch?.stop();
    this.#watch = undefined;
    guardsOf(window).delete(this.#guard);
    this.#report();
  }

  #changed = async () => {
    this.#moved();
    this.#stale = true;
    if (this.#searching) return;
    this.#searching = true;
    try {
      for (await sleep(); this.#stale && this.#watch;) {
        this.#stale = false;
        // A page that never stops changing gives at most a tenth of its time to the search.
        await sleep(Math.max(SETTLE_MS, 9 * (await this.#search())));
      }
    } finally {
      this.#searching = false;
    }
  };

  /** Finds every target again, in slices that leave the page its frames. Returns the time that it worked. */
  async #search() {
    const pins = this.#pins;
    const survey = new Survey();
    let worked = 0;
    let since = performance.now();
    for (const root of allRoots(document)) this.#watch?.root(root);
    for (const pin of pins.values()) {
      pin.found = findAnchor(document, pin.marker.anchor, survey);
      const element = pin.found?.elements[0];
      pin.clippers = element ? clippersOf(element) : [];
      pin.text =
        element && pin.marker.anchor.kind !== "region" && !pin.found?.range && isBareText(element)
          ? element
          : undefined;
      this.#dress(pin);
      if (performance.now() - since < SLICE_MS) continue;
      worked += performance.now() - since;
      this.#moved();
      await sleep();
      if (pins !== this.#pins) return 0;
      since = performance.now();
    }
    this.#watch?.sizesOf([...pins.values()].flatMap(({ found }) => found?.elements ?? []));
    raise();
    this.#position(true);
    this.#report();
    return worked + performance.now() - since;
  }

  /** @param {Pin} pin */
  #dress(pin) {
    if (!pin.found) {
      if (pin.button) remove(pin.button);
      pin.button = undefined;
      return;
    }
    pin.button ??= Object.assign(addMarkerButton(), { hidden: true });
    labelMarkerButton(pin.button, pin.marker, this.#link.markerLabel);
  }

  #moved = () => {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#position(false);
    });
    clearTimeout(this.#restTimer);
    this.#restTimer = setTimeout(() => this.#position(true), SETTLE_MS);
  };

  /** @param {boolean} atRest Hit testing is too slow for every frame of a scroll. */
  #position(atRest) {
    /** @type {import("../protocol.js").Point[]} */
    const taken = [];
    const spots = [...this.#pins.values()].map((pin) => {
      const part = pin.found && visiblePart(pin.found, pin.clippers);
      if (atRest) pin.covered = pin.found && part && isCovered(pin.found.elements[0], part);
      const spot = part && !pin.covered ? spotFor(pin.text ? firstLineIn(pin.text, part) : part, taken) : undefined;
      if (spot) taken.push(spot);
      return { button: pin.button, spot };
    });
    for (const { button, spot } of spots) {
      if (!button) continue;
      button.hidden = !spot;
      if (spot) place(button, spot);
    }
  }

  #report() {
    const pins = [...this.#pins.values()];
    /** @param {boolean} wanted */
    const ids = (wanted) => pins.filter(({ found }) => !!found === wanted).map(({ marker }) => marker.id);
    const placed = { found: ids(true), gone: ids(false) };
    if (JSON.stringify(placed) !== this.#reported) this.#link.send("placed", placed);
    this.#reported = JSON.stringify(placed);
  }

  /**
   * Keeps presses on a marker from the app, whose menus and dialogs would take them for presses outside.
   * @param {MouseEvent} event
   */
  #guard = (event) => {
    if (layer.classList.contains("picking") || !/down|up|click|^touch|^focus/.test(event.type)) return;
    // A modal dialog makes the markers inert, so there a press is known by its position.
    const inert = event.detail > 0 && event.target !== host && document.querySelector("dialog:modal");
    if (event.target !== host && !inert) return;
    const [target] = event.composedPath();
    const pin = [...this.#pins.values()].find(({ button }) =>
      inert ? button && !button.hidden && holds(button.getBoundingClientRect(), event) : button === target,
    );
    if (!pin) return;
    event.stopImmediatePropagation();
    if (inert) event.preventDefault();
    if (event.type === "click") this.#link.send("marker", { id: pin.marker.id });
  };
}
