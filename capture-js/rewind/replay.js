// Plays rrweb events in a frame that may not run scripts.
import "../capturing.js";
import { Replayer } from "@rrweb/replay";
import { labelOf } from "../context/selector.js";
import { boundsOf, clamp, isShown, overlap, viewportOf } from "../dom/geometry.js";
import { sleep } from "../dom/wait.js";
import { rasterize } from "../raster/index.js";
import { prepare, stopsOf } from "./events.js";
import { EVENT, TAGS } from "./protocol.js";
import { holdAnimations, showPopovers } from "./settle.js";
import { storyAt } from "./story.js";

/** @typedef {import("./player.js").Deck} Deck */

const RULES = [
  "proofpin-overlay { display: none !important }",
  "* { scroll-behavior: auto !important }",
  // Without scripts a canvas is laid out as its fallback text.
  ":where(canvas) { display: inline-block; width: attr(width px, 300px); height: attr(height px, 150px) }",
  ":where(canvas) { background: repeating-linear-gradient(45deg, #8881 0 9px, #8883 0 12px) }",
];

/**
 * @param {import("./events.js").Recorded[]} recorded
 * @param {number} longest Only the end of a longer recording is played.
 * @returns {Promise<Deck>}
 */
export async function openReplay(recorded, longest) {
  const replay = new Replay(prepare(recorded), longest);
  // rrweb shows the first page by itself a moment later, which would undo a seek.
  await sleep(2);
  return replay;
}

/** @implements {Deck} */
class Replay {
  playing = false;
  #events;
  #replayer;
  #start;
  #stops;
  #pausedAt = 0;
  /** @type {Animation[]} */
  #held = [];

  /**
   * @param {import("./events.js").Recorded[]} events
   * @param {number} longest
   */
  constructor(events, longest) {
    const end = events[events.length - 1].timestamp;
    this.#events = events;
    this.#start = Math.max(events[0].timestamp, end - longest);
    this.#stops = stopsOf(events).map((at) => at - this.#start);
    this.duration = end - this.#start;
    // At its last event rrweb forgets where it is, so it is given one that it never reaches.
    const beyond = { type: EVENT.custom, timestamp: end + 3_600_000, data: {} };
    this.#replayer = new Replayer(/** @type {any} */ ([...events, beyond]), {
      insertStyleRules: RULES,
      mouseTail: false,
      pauseAnimation: false,
      triggerFocus: false,
      showWarning: false,
    });
    this.#replayer.enableInteract();
    this.#replayer.on("custom-event", (/** @type {any} */ { data, timestamp }) => {
      if (this.playing && data.tag === TAGS.popovers) this.#showPopovers(timestamp);
    });
    this.#replayer.iframe.tabIndex = -1;
    this.#replayer.wrapper.querySelector(".replayer-mouse")?.setAttribute("data-proofpin", "");
  }

  get #page() {
    return /** @type {Document} */ (this.#replayer.iframe.contentDocument);
  }

  get size() {
    return { width: Number(this.#replayer.iframe.width), height: Number(this.#replayer.iframe.height) };
  }

  get time() {
    return this.playing ? Math.floor(this.#replayer.getCurrentTime() - this.#offset(0) + 1) : this.#pausedAt;
  }

  /** rrweb applies the events before an offset, and gets confused by one that is exactly an event's. @param {number} time */
  #offset = (time) => this.#start - this.#events[0].timestamp + time + 0.5;

  /** @param {number} at */
  #showPopovers = (at) => showPopovers(this.#page, this.#replayer.getMirror(), this.#events, at);

  /** @param {number} time */
  seek(time) {
    this.playing = false;
    this.#pausedAt = clamp(Math.round(time), 0, this.duration);
    const at = this.#start + this.#pausedAt;
    // A dialog that opens in the replay must not take the focus from the player's controls.
    this.#replayer.iframe.inert = true;
    this.#replayer.pause(this.#offset(this.#pausedAt));
    this.#showPopovers(at);
    this.#held = holdAnimations(this.#page, this.#replayer.getMirror(), this.#events, at);
  }

  play() {
    this.#replayer.iframe.inert = true;
    this.#replayer.play(this.#offset(this.#pausedAt));
    this.playing = true;
    for (const animation of this.#held.splice(0)) if (animation.playState === "paused") animation.play();
  }

  /** @param {number} by */
  step(by) {
    const now = this.time;
    const stop = by > 0 ? this.#stops.find((each) => each > now) : this.#stops.findLast((each) => each < now);
    this.seek(stop ?? by * Number.POSITIVE_INFINITY);
  }

  inspect() {
    this.#replayer.iframe.inert = false;
    return this.#page;
  }

  story() {
    return storyAt(this.#events, this.#start + this.time);
  }

  async still() {
    const missing = unrecorded(this.#page);
    const { png, undrawn } = await rasterize(viewportOf(this.#page), this.#page);
    return { png, undrawn: [...undrawn, ...missing].slice(0, 20) };
  }
}

/**
 * Lists what is blank in view because it was not recorded, so that nobody takes that for the fault.
 * @param {Document} page
 * @returns {import("../protocol.js").Undrawn[]}
 */
function unrecorded(page) {
  const broken = [...page.images].filter((image) => image.complete && !image.naturalWidth);
  return [...page.querySelectorAll("canvas"), ...broken]
    .filter((element) => isShown(element) && overlap(boundsOf(element, page), viewportOf(page)))
    .map((element) => ({ kind: element.localName === "img" ? "image" : "canvas", label: labelOf(element) }));
}
