// Takes on the checks that the server has for this source, one page at a time.
import { frame, fromPage, toPage } from "../bridge.js";
import { hear, one, randomID } from "../dom.js";
import { catchUp, holdUpdates } from "../live.js";
import { notify } from "../notices.js";
import { t } from "../texts.js";
import { checkHidden, submit } from "./hidden.js";

/** @import {Check, Report} from "../../../capture-js/proof/protocol.js" */

const RETRY = 700;
const RENEW = 2000;
// Verdicts go in groups, because each update of the panel takes time from the checks, which share its thread.
const GATHER = 500;

const claim = { checker: randomID(), location: frame.dataset.location, density: devicePixelRatio };
let working = false;
let woken = false;
let timer = 0;
/** @type {Check[]} Those that wait for the person to reach some state. */
let inState = [];
let listedAt = 0;
/** @type {Map<string, number>} The notes for which Check now was pressed, with their round then. */
const asked = new Map();

/**
 * @param {Report} report
 * @param {"load" | "preview" | "person"} source
 */
async function send({ id, round, sighting, png }, source) {
  const path = `/notes/${encodeURIComponent(id)}/sighting`;
  /** @param {Record<string, string | Blob | undefined>} fields */
  const isRefused = async (fields) =>
    [400, 413, 422].includes((await submit(path, { round, source, ...fields })).status);
  // A check that stayed open would be made again and again.
  if ((await isRefused({ sighting, picture: png && new Blob([png]) })) && (await isRefused({ sighting }))) {
    await isRefused({ sighting: JSON.stringify({ obstacle: "broken" }) });
  }
}

/** @param {Check[]} batch */
async function checkOnLoad(batch) {
  const renewing = setInterval(() => submit("/checks", { ...claim, renew: "true" }).catch(() => {}), RENEW);
  /** @type {Report[]} */
  const held = [];
  const sendHeld = () => holdUpdates(Promise.allSettled(held.splice(0).map((report) => send(report, "load"))));
  const sending = setInterval(sendHeld, GATHER);
  one("#workspace").toggleAttribute("data-checking", true);
  await checkHidden(batch, true, (report) => held.push(report));
  clearInterval(sending);
  await sendHeld();
  clearInterval(renewing);
}

function watchPreview() {
  const checks = inState.map((check) => ({ ...check, age: check.age + performance.now() - listedAt }));
  toPage("proof:watch", { checks, reloads: !claim.location?.startsWith("http") });
}

/** @param {Check[]} listed */
function setInState(listed) {
  const any = inState.length + listed.length > 0;
  [inState, listedAt] = [listed, performance.now()];
  if (any) watchPreview();
  for (const check of inState) {
    if (check.round > (asked.get(check.id) ?? check.round) && asked.delete(check.id)) toPage("proof:now", { check });
  }
}

export async function wake() {
  woken = true;
  if (working) return;
  working = true;
  clearTimeout(timer);
  try {
    while (woken) {
      woken = false;
      const response = await submit("/checks", claim);
      if (!response.ok) return;
      const work = await response.json();
      setInState(work.inState ?? []);
      if (work.onLoad) await checkOnLoad(work.onLoad);
      if (work.onLoad && work.later) woken = true;
      else if (work.later) timer = setTimeout(wake, RETRY);
    }
  } catch (error) {
    // The server is away. Its return wakes this again.
    if (!(error instanceof TypeError)) throw error;
  } finally {
    working = false;
    one("#workspace").removeAttribute("data-checking");
  }
}

/** The page is heard only about what it was asked. @param {Report} report */
const isAsked = ({ id, round }) => inState.some((check) => check.id === id && check.round === round);

fromPage("proof:watch", (report) => isAsked(report) && send(report, "preview"));
fromPage("proof:now", async (report) => {
  if (!isAsked(report)) return;
  await send(report, "person");
  await catchUp();
  if (one(`#proof-${CSS.escape(report.id)} [data-verdict=unchecked]`)) notify(t("notInView"));
});
hear(frame, "document", () => inState.length && watchPreview());
hear(document, "reconnected", wake);
hear(document, "htmx:before:request", ({ ctx }) => {
  const { check, round } = ctx.sourceElement.dataset;
  if (check) asked.set(check, Number(round));
});
