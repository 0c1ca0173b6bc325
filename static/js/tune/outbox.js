// A tab's edits on their way to the server. Each keeps its number however often it is sent, so that the server can tell
// a replay from a new edit.
import { randomID } from "../dom.js";
import { reasonIn } from "../forms.js";
import { catchUp } from "../live.js";
import { postTo } from "../server.js";

/**
 * @typedef {{client: string, sequence: number, control: string, value: string}} Edit
 * @typedef {{id: string, revision: number, values: Record<string, string>}} Draft
 */

const RETRY_MS = 500;
const PATIENCE_MS = 10_000;

// New at each load, because a duplicated tab gets a copy of the session's storage.
const client = randomID();
let sequence = 0;

/**
 * Posts a form as htmx would.
 * @param {string} action
 * @param {FormData | URLSearchParams} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<{status: number, ok: boolean, html: string}>} The status is 0 if the server was not reached.
 */
export async function send(action, body, signal) {
  try {
    const response = await postTo(action, body, { signal });
    return { status: response.status, ok: response.ok, html: await response.text() };
  } catch {
    return { status: 0, ok: false, html: "" };
  }
}

export class Outbox {
  /** @type {Map<string, Edit>} The latest unacknowledged edit of each control. */
  edits;
  /** Whether the last attempt failed, and another will follow. */
  stuck = false;

  #action;
  #tell;
  /** @type {Promise<void> | undefined} */
  #sending;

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
  flush() {
    this.#sending ??= this.#drain().finally(() => {
      this.#sending = undefined;
      if (this.edits.size) setTimeout(() => this.flush(), this.stuck ? RETRY_MS : 0);
    });
    return this.#sending;
  }

  #keep() {
    if (this.edits.size) sessionStorage.setItem(this.#action, JSON.stringify([...this.edits]));
    else sessionStorage.removeItem(this.#action);
  }

  async #drain() {
    // What others did meanwhile is restored before anything is replayed.
    if (this.stuck) await catchUp();
    while (this.edits.size) {
      const sent = [...this.edits.values()];
      const body = new URLSearchParams({ edits: JSON.stringify(sent) });
      const { status, ok, html } = await send(this.#action, body, AbortSignal.timeout(PATIENCE_MS));
      this.stuck = status === 0 || status >= 500;
      if (this.stuck) return this.#tell({});
      for (const edit of sent) if (this.edits.get(edit.control) === edit) this.edits.delete(edit.control);
      this.#keep();
      const state = new DOMParser().parseFromString(html, "text/html").querySelector("data");
      this.#tell(ok && state ? { draft: JSON.parse(state.value) } : { refusal: reasonIn(html) });
    }
  }
}
