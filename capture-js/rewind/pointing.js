// Pointing at a paused frame, with the live page's picker. No mode is needed: a click is a point, and a drag a box.
import { guardsOf } from "../bridge/gate.js";
import { between } from "../dom/geometry.js";
import { place } from "../overlay/layer.js";
import { Session } from "../picker/session.js";
import { anchorOnStill } from "./still.js";

/**
 * @typedef {import("../protocol.js").Mode} Mode
 * @typedef {import("../picker/capture.js").Target} Target
 */

/** A press that moves less than this, on the screen or in the frame, is a click. */
const DRAG = 8;

export class Pointing {
  /** Whether the person may make notes. */
  allowed = false;
  #link;
  #deck;
  #source;
  #pause;
  #isMarker;
  #spot = Object.assign(document.createElement("div"), { className: "spot" });
  /** @type {Session | undefined} */
  #session;
  /** @type {Mode | null} The mode that was chosen in the toolbar. */
  #mode = null;
  /** @type {PointerEvent | undefined} */
  #press;
  /** @type {import("../protocol.js").Point | undefined} */
  #released;
  #picks = Date.now();

  /**
   * @param {import("../bridge/connect.js").Link} link
   * @param {import("./player.js").Deck} deck
   * @param {{source: string, pause: () => void, isMarker: (point: import("../protocol.js").Point) => boolean}} player
   */
  constructor(link, deck, { source, pause, isMarker }) {
    this.#isMarker = isMarker;
    this.#link = link;
    this.#deck = deck;
    this.#source = source;
    this.#pause = pause;
    this.#spot.setAttribute("data-proofpin", "");
    guardsOf(window).add(this.#guard);
  }

  /** Whether keys are meant for the picker. */
  get hasKeys() {
    return this.#mode !== null;
  }

  /** @param {Mode | null} mode */
  choose(mode) {
    if (mode) this.#pause();
    this.release();
    this.#mode = mode;
    if (mode) this.#begin();
  }

  /** Lets go of the frame, which is about to change. */
  release() {
    this.#session?.end();
    this.#session = this.#press = undefined;
    this.#spot.remove();
  }

  leave = () => {
    if (this.#mode) this.#link.send("mode", { mode: null });
    this.choose(null);
  };

  #begin() {
    const hasElements = Boolean(this.#deck.inspect());
    const session = new Session(this.#link, this.leave);
    session.pick = (target, since = performance.now()) => {
      session.picked = true;
      this.#pick(target, since);
    };
    this.#session = session;
    session.use(hasElements ? (this.#mode ?? "element") : "region");
  }

  /** Runs before the session's own guard, which then gets the same event. @param {PointerEvent} event */
  #guard = (event) => {
    const { type } = event;
    if (!this.allowed) return;
    if (type === "keydown") this.#released = undefined;
    if (this.#deck.playing) {
      if (type === "pointerup") this.#pause();
      return;
    }
    // A picker that only follows the pointer gives way to keys and markers.
    const away = (type === "pointerout" && !event.relatedTarget) || this.#isMarker(event);
    const gone = type === "keydown" || (away && !this.#press);
    if (gone && !this.#mode && !this.#session?.picked) return this.release();
    if (type === "pointerdown" && event.button === 0 && this.#session?.picked) this.release();
    if (!this.#session && /^(pointerdown|pointermove|keydown)$/.test(type)) this.#begin();
    if (!this.#session || this.#session.picked || !event.isPrimary) return;
    if (type === "pointerdown" && event.button === 0) this.#press = event;
    else if (type === "pointercancel") this.#press = undefined;
    else if (this.#press && /^pointer(move|up)$/.test(type)) this.#follow(this.#session, this.#press, event);
  };

  /**
   * @param {Session} session
   * @param {PointerEvent} press
   * @param {PointerEvent} event
   */
  #follow(session, press, event) {
    const point = { x: event.clientX, y: event.clientY };
    const box = between({ x: press.clientX, y: press.clientY }, point);
    const moved = Math.hypot(event.screenX - press.screenX, event.screenY - press.screenY);
    const dragged = moved >= DRAG && Math.min(box.width, box.height) >= DRAG;
    if (dragged && session.mode === "element") {
      session.use("region");
      session.handle(press);
    }
    if (event.type !== "pointerup") return;
    this.#press = undefined;
    this.#released = point;
    if (dragged || session.mode !== "region") return;
    const element = session.elementAt(point);
    session.pick({ kind: "element", elements: element ? [element] : [] }, event.timeStamp);
  }

  /**
   * @param {Target} target
   * @param {number} since
   */
  async #pick(target, since) {
    const pick = ++this.#picks;
    const anchor = anchorOnStill(this.#deck, this.#source, target, this.#released);
    this.#mode = null;
    if (anchor.shape.kind === "point") {
      const [{ x, y }] = anchor.shape.spots;
      place(this.#spot, { x: x * anchor.clip.width, y: y * anchor.clip.height });
      document.body.append(this.#spot);
    }
    this.#link.send("mode", { mode: anchor.kind });
    this.#link.send("picked", { pick, anchor });
    try {
      this.#link.send("picture", { pick, ...(await this.#deck.still()) });
      performance.measure("proofpin:capture", { start: since });
    } catch (error) {
      this.#link.send("picture", { pick, error: String(error) });
    }
  }
}
