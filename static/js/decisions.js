// The little that every review screen loads for decisions. The rest waits until there is one, or Tune is chosen.
import { fromPage } from "./bridge.js";
import { hear, on, one } from "./dom.js";
import { load } from "./live.js";
import { inTask } from "./server.js";

/** @type {Promise<typeof import("./tune/index.js")> | undefined} */
let loaded;
const tuning = () => (loaded ??= import("./tune/index.js"));

export async function startDecisions() {
  on("click", "#tune", async () => (await tuning()).toggleTune());
  fromPage("shortcut", ({ key }) => key === "u" && document.getElementById("tune")?.click());
  // Open decisions change the page for everyone, so the tab is kept current even while it is not on show.
  const tab = one("#tab-decisions");
  if (!tab.firstElementChild) await load(inTask("/tabs/decisions"), tab, "innerHTML");
  for (const item of tab.querySelectorAll(".decision")) item.setAttribute("data-local-known", "");
  const wake = () => loaded || (tab.querySelector(".decision") && tuning());
  hear(document, "updated", wake);
  wake();
}
