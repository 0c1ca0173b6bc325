// The last minute of a live preview, in this tab's memory. It is kept as text, which costs the least and can be counted.
import { EVENT, REWIND_MS } from "../../../capture-js/rewind/protocol.js";

export const TAPE_MIB = 32;

export class Tape {
  /** @type {{since: number, parts: string[], size: number}[]} Each starts with a snapshot, so any can be the first. */
  #reels = [];

  /** How far back it goes. */
  get length() {
    return Math.min(REWIND_MS, Date.now() - (this.#reels[0]?.since ?? Date.now()));
  }

  /**
   * @param {{json: string, fresh: boolean}} batch
   * @returns {boolean} False if the page alone is more than the tape holds.
   */
  add({ json, fresh }) {
    const reels = this.#reels;
    if (fresh) reels.push({ since: Date.now(), parts: [], size: 0 });
    const last = reels.at(-1);
    if (last && json) {
      last.parts.push(json);
      last.size += json.length;
    }
    const overfull = () => reels.reduce((sum, { size }) => sum + size, 0) > TAPE_MIB * 2 ** 20;
    while (reels.length > 1 && (reels[1].since <= Date.now() - REWIND_MS || overfull())) reels.shift();
    return !overfull();
  }

  /** Returns an array of rrweb events that ends now, or "" if there are none. */
  cut() {
    const now = JSON.stringify({ type: EVENT.custom, timestamp: Date.now(), data: {} });
    return this.#reels.length ? `[${[...this.#reels.flatMap(({ parts }) => parts), now].join()}]` : "";
  }
}
