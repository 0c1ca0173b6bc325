// Ends a decision: by saving one revision with its pictures, or by discarding it.
import { one } from "../dom.js";
import { clearError, reasonIn, showError } from "../forms.js";
import { catchUp } from "../live.js";
import { notify } from "../notices.js";
import { answerTo, postTo } from "../server.js";
import { showTab } from "../tabs.js";
import { t } from "../texts.js";
import { picturesOfBundle } from "./bundle.js";
import { explainUnfinished, unfinishedIn } from "./controls.js";
import { picturesOnPage } from "./page.js";

/** @import {Decision} from "./decision.js" */

/**
 * @param {Decision} decision
 * @param {string} action
 * @param {FormData} body
 */
async function finish(decision, action, body) {
  const { ok, html } = await answerTo(postTo(action, body));
  // After a stale Save this is what brings the latest values.
  await catchUp();
  if (!ok) showError(decision.item, reasonIn(html));
  return ok;
}

/** @param {Decision} decision @param {string} action */
export async function save(decision, action) {
  clearError(decision.item);
  const [unfinished] = unfinishedIn(decision.item);
  if (unfinished) return explainUnfinished(decision.item, unfinished);
  await decision.outbox?.flush();
  if (decision.outbox?.edits.size) return showError(decision.item, t("unreachable"));

  const body = new FormData();
  body.set("revision", String(decision.draft.revision));
  const styles = { before: decision.styles(true), after: decision.styles(false) };
  const picturesOf = decision.definition.bundle ? picturesOfBundle : picturesOnPage;
  const { anchor, baseline, before, after } = await picturesOf(decision, styles);
  if (before && after) {
    body.set("before", new Blob([before]));
    body.set("after", new Blob([after]));
  } else if (!decision.warned) {
    decision.warned = true;
    return showError(decision.item, t("decisionNoPictures"));
  }
  if (anchor) body.set("anchor", JSON.stringify(anchor));
  if (!(await finish(decision, action, body))) return;
  const notice = notify(t("decisionSaved"), { action: { label: t("decisionNotes"), run: () => showTab("notes") } });
  // It says that the note waits to be sent.
  one("#composer").addEventListener("accepted", () => notice.remove(), { once: true });
  if (!anchor || !baseline) return;
  import("../proof/baseline.js")
    .then(({ save }) => save(`decision-${decision.id}`, anchor, baseline))
    .catch(reportError);
}

/** Values that others agreed on cannot be brought back, so this asks first. @type {typeof save} */
export async function discard(decision, action) {
  const { controls } = decision.definition;
  const untouched =
    !decision.definition.proposed && controls.every((control) => decision.valueOf(control) === control.value);
  if (untouched || confirm(t("decisionDiscard"))) await finish(decision, action, new FormData());
}
