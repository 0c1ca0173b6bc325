// Changes show at once, and are saved one after another behind the person's back.
import { hear } from "../dom.js";
import { reasonIn } from "../forms.js";
import { catchUp } from "../live.js";
import { dismissErrors, notify } from "../notices.js";
import { inTask, postTo } from "../server.js";
import { t } from "../texts.js";

/**
 * @typedef {object} Change
 * @property {string} path
 * @property {() => Record<string, string>} fields Read when the change's turn has come.
 * @property {() => void} [show] Runs again after each live update, which may be older than the change.
 * @property {() => void} [revert]
 */

const RETRY_AFTER = 2000;

/** @type {Change[]} */
const unsaved = [];
/** @type {Promise<void> | undefined} */
let saving;
let stalled = false;

async function drain() {
  while (unsaved.length) {
    const change = unsaved[0];
    const response = await postTo(inTask(`/${change.path}`), new URLSearchParams(change.fields()));
    unsaved.shift();
    if (stalled) dismissErrors();
    stalled = false;
    if (!response.ok) {
      change.revert?.();
      notify(reasonIn(await response.text()), { error: true });
    }
    await catchUp();
  }
}

export const isSaving = () => unsaved.length > 0 || saving !== undefined;

/** Resolves once the page shows every change as saved. It is undefined if that is so already. */
export function saved() {
  if (unsaved.length)
    saving ??= drain().finally(() => {
      saving = undefined;
    });
  return saving;
}

function keepTrying() {
  saved()?.catch(() => {
    if (!stalled) notify(t("viewerUnsaved"), { error: true });
    stalled = true;
    setTimeout(keepTrying, RETRY_AFTER);
  });
}

/** @param {Change} change */
export function save(change) {
  change.show?.();
  unsaved.push(change);
  if (!stalled) keepTrying();
}

hear(document, "updated", () => {
  for (const change of unsaved) change.show?.();
});
addEventListener("beforeunload", (event) => stalled && event.preventDefault());
