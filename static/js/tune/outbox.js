// A tab's edits on their way to the server. Each keeps its number however often it is sent, so that the server can tell
// a replay from a new edit.
import { randomID } from "../dom.js";
import { reasonIn } from "../forms.js";
import { catchUp } from "../live.js";
import { answerTo, postTo } from "../server.js";
import { stateIn } from "../state.js";

/**
 * @typedef {{client: string, sequence: number, control: string, value: string}} Edit
 * @typedef {{id: string, revision: number, values: Record<string, string>}} Draft
 */

const RETRY_MS = 500;
const PATIENCE_MS = 10_000;
// With one, an edit would wait for the last one's commit and then for its own. Their numbers put them in order.
const MOST_UNDER_WAY = 2;

// New at each load, because a duplicated tab gets a copy of the session's storage.
const client = randomID();
let sequence = 0;

export class Outbox {
  /** @type {Map<string, Edit>} The latest unacknowledged edit of each control. */
  edits;
  /** Whether the last attempt failed, and another will follow. */
  stuck = false;

  #action;
  #tell;
  /** @type {Map<Edit[], Promise<void>>} */
  #underWay = new Map();
  #retry = 0;

  /**
   * @param {string} action
   * @param {(news: {draft?: Draft, refusal?: string}) => void} tell
   */
  constructor(action, tell) {
    this.#action = action;
    this.#tell = tell;
    this.edits = new Map(JSON.parse(sessionStorage.getItem(action) ?? "[]"));
    this.flush();
  }

  /** @param {Record<string, string>} values */
  add(values) {
    for (const [control, value] of Object.entries(values)) {
      this.edits.set(control, { client, sequence: ++sequence, control, value });
    }
    this.#keep();
    this.flush();
  }

  /** Resolves after the attempt that leaves nothing to send, or that fails. */
  async flush() {
    this.#launch();
    while (this.#underWay.size) await Promise.race(this.#underWay.values());
  }

  #keep() {
    if (this.edits.size) sessionStorage.setItem(this.#action, JSON.stringify([...this.edits]));
    else sessionStorage.removeItem(this.#action);
  }

  #launch() {
    const sent = [...this.#underWay.keys()].flat();
    // Edits from before a reload have another client's numbers, so nothing may overtake them.
    const inSingleFile = this.stuck || sent.some((edit) => edit.client !== client);
    if (this.#underWay.size >= (inSingleFile ? 1 : MOST_UNDER_WAY)) return;
    const batch = [...this.edits.values()].filter((edit) => !sent.includes(edit));
    if (!batch.length) return;
    clearTimeout(this.#retry);
    const attempt = this.#deliver(batch).finally(() => {
      this.#underWay.delete(batch);
      if (this.stuck) this.#retry = setTimeout(() => this.#launch(), RETRY_MS);
      else this.#launch();
    });
    this.#underWay.set(batch, attempt);
  }

  /** @param {Edit[]} batch */
  async #deliver(batch) {
    // What others did meanwhile is restored before anything is replayed.
    if (this.stuck) await catchUp();
    const body = new URLSearchParams({ edits: JSON.stringify(batch) });
    const { status, ok, html } = await answerTo(
      postTo(this.#action, body, { signal: AbortSignal.timeout(PATIENCE_MS) }),
    );
    const failed = status === 0 || status >= 500;
    if (!failed) for (const edit of batch) if (this.edits.get(edit.control) === edit) this.edits.delete(edit.control);
    // A later request may have got through with all that this one had.
    this.stuck = failed && this.edits.size > 0;
    this.#keep();
    if (failed) return this.#tell({});
    const [state] = ok ? stateIn(html) : [];
    this.#tell(state ? { draft: JSON.parse(state.value) } : { refusal: reasonIn(html) });
  }
}
