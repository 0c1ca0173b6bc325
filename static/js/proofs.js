// The ways into proofs. What checks and compares them loads when there is one.
import { frame, fromPage } from "./bridge.js";
import { hear, isTaken, on, one, opensElsewhere } from "./dom.js";
import { beforeEachWrite } from "./forms.js";
import { load } from "./live.js";
import { inTask } from "./server.js";

const comparison = () => import("./proof/compare.js");

function startChecking() {
  let told = "";
  hear(document, "updated", async () => {
    const { due = "" } = one("#proofs").dataset;
    if (due === told) return;
    told = due;
    (await import("./proof/checker.js")).wake();
  });
  /** @type {Promise<typeof import("./proof/baseline.js")> | undefined} */
  let baselines;
  fromPage("picked", (picked) => {
    baselines = import("./proof/baseline.js");
    baselines.then(({ notePick }) => notePick(picked));
  });
  fromPage("picture", (picture) => baselines?.then(({ notePicture }) => notePicture(picture)));
  beforeEachWrite(async (form, body) => {
    if (form.id !== "draft") return;
    // A note matters more than its baseline.
    await import("./proof/baseline.js").then(({ keepFor }) => keepFor(body)).catch(reportError);
  });
}

export function startProofs() {
  const queue = Object.assign(document.createElement("div"), { id: "proofs", hidden: true });
  one("#tab-notes").prepend(queue);
  load(inTask("/proofs"), queue, "outerHTML");
  on("click", "[data-compare]", async (opener, event) => {
    if (opensElsewhere(event)) return;
    event.preventDefault();
    (await comparison()).compare(opener.dataset.compare);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() === "v" && !isTaken(event) && !event.altKey) one("#proofs [data-compare]")?.click();
  });
  if (frame && one("#tools")) startChecking();
}
