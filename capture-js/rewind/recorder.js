// Records the live page while Record is on, and hands the events to the chrome, which outlives the page.
import { record } from "@rrweb/record";
import { EVENT, REWIND_MS, TAGS } from "./protocol.js";

const FLUSH_MS = 250;
/** Changes that come within this of the last ones are recorded together, which is what keeps a busy page fast. */
const GATHER_MS = 100;
/** The chrome can only drop what precedes a snapshot, so one is taken after this much JSON. */
const SNAPSHOT_AFTER = 8 * 2 ** 20;

const MASKING = {
  // Unlike maskAllInputs, naming the tag also covers hidden fields.
  maskInputOptions: { input: true, textarea: true, select: true },
  maskTextSelector: "[contenteditable]:not([contenteditable=false])",
};

/**
 * @param {import("../bridge/connect.js").Link} link
 * @returns {import("../bridge/connect.js").Handlers}
 */
export function start(link) {
  /** @type {Recorder | undefined} */
  let recorder;
  return {
    "rewind:start"() {
      recorder?.stop();
      recorder = new Recorder(link);
    },
    "rewind:stop"() {
      recorder?.stop();
      recorder = undefined;
    },
    "rewind:flush": () => recorder?.flush(true),
  };
}

class Recorder {
  #link;
  /** @type {unknown[]} */
  #events = [];
  #fresh = false;
  #sinceSnapshot = 0;
  #flushTimer = 0;
  #gatherTimer = 0;
  #running = false;
  #stopped = new AbortController();
  #stopRecord;

  /** @param {import("../bridge/connect.js").Link} link */
  constructor(link) {
    this.#link = link;
    this.#stopRecord = record({
      .../** @type {{}} */ (MASKING),
      emit: this.#take,
      checkoutEveryNms: REWIND_MS / 2,
      recordAfter: "DOMContentLoaded",
      collectFonts: true,
      userTriggeredOnInput: true,
      slimDOMOptions: { script: true, comment: true },
      sampling: { mousemove: 100, mousemoveCallback: FLUSH_MS },
    });
    const { signal } = this.#stopped;
    link.onRoute.add(this.#noteRoute);
    addEventListener("toggle", this.#notePopovers, { capture: true, signal });
    // What a document posts while it unloads is not trusted, so the click that leaves it goes out before.
    addEventListener("beforeunload", () => this.flush(), { signal });
  }

  stop() {
    this.#running = false;
    this.#stopRecord?.();
    this.#stopped.abort();
    this.#link.onRoute.delete(this.#noteRoute);
    clearTimeout(this.#flushTimer);
    clearTimeout(this.#gatherTimer);
  }

  /** @param {any} event */
  #take = (event) => {
    if (event.data.tag === TAGS.tick || this.#stopped.signal.aborted) return;
    if (event.type === EVENT.meta) {
      this.#send(false);
      this.#fresh = true;
    }
    this.#events.push(event);
    this.#flushTimer ||= setTimeout(() => this.flush(), FLUSH_MS);
    if (event.type === EVENT.snapshot) {
      this.#running = true;
      queueMicrotask(this.#notePopovers);
    } else if (event.data.adds) {
      record.freezePage();
      this.#gatherTimer ||= setTimeout(() => {
        this.#gatherTimer = 0;
        this.#note(TAGS.tick);
      }, GATHER_MS);
    }
  };

  /** Any event of ours also makes rrweb emit the changes that it has gathered. @param {string} tag @param {unknown} [payload] */
  #note(tag, payload) {
    if (this.#running) record.addCustomEvent(tag, payload);
  }

  #noteRoute = () => this.#note(TAGS.route, location.href);

  // Whether a popover is open is not in the DOM, so rrweb does not see it.
  #notePopovers = () => {
    this.#note(TAGS.tick);
    const open = [...document.querySelectorAll("[popover]:popover-open")];
    this.#note(TAGS.popovers, open.map(record.mirror.getId, record.mirror));
  };

  flush(asked = false) {
    if (asked) this.#note(TAGS.tick);
    this.#send(asked);
    if (this.#sinceSnapshot > SNAPSHOT_AFTER) record.takeFullSnapshot(true);
  }

  /** @param {boolean} asked */
  #send(asked) {
    clearTimeout(this.#flushTimer);
    const json = JSON.stringify(this.#events).slice(1, -1);
    if (json || asked) this.#link.send("rewind:events", { json, fresh: this.#fresh, asked });
    this.#sinceSnapshot = this.#fresh || !json ? 0 : this.#sinceSnapshot + json.length;
    this.#events = [];
    this.#fresh = false;
    this.#flushTimer = 0;
  }
}
