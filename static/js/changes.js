// Tells screen readers what a live update has changed.
import { all, hear, one } from "./dom.js";
import { announce } from "./notices.js";
import { t } from "./texts.js";

/** @param {Element | null | undefined} element */
const textOf = (element) => element?.textContent?.trim() ?? "";

/** Returns, by id, each thing that has a status: what tells its states apart, and what to say of this one. */
function statuses() {
  /** @type {Map<string, {state: unknown, said: string}>} */
  const found = new Map();
  for (const message of all("#feed .exchange")) {
    found.set(message.id, { state: message.dataset.state, said: one(".state", message).title });
  }
  for (const card of all("#feed .exchange .note[id]")) {
    const number = one(".number", card).textContent ?? "";
    const replies = all(".thread > li > .prose", card);
    const status = textOf(replies.at(-1)?.parentElement?.querySelector("[data-status]"));
    found.set(card.id, { state: replies.length, said: replies.length ? t("replied", { number, status }) : "" });
    const verdict = textOf(one(".proof:not(.closed) [data-verdict]", card));
    found.set(`${card.id} proof`, { state: verdict, said: verdict && t("verdict", { number, verdict }) });
  }
  return found;
}

export function announceChanges() {
  let before = statuses();
  hear(document, "updated", () => {
    const now = statuses();
    // What is new to the page, such as earlier messages or another session's, has not changed.
    for (const [id, { state, said }] of now)
      if (said && before.has(id) && before.get(id)?.state !== state) announce(said);
    before = now;
  });
}
