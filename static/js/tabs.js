import { all, on, one, opensElsewhere, showInAddress } from "./dom.js";
import { load } from "./live.js";
import { inTask } from "./server.js";

/**
 * Shows a tab of the panel, and loads it the first time. From then on live updates keep it current.
 * @param {string} name
 */
export async function showTab(name) {
  for (const link of all("[data-tab]")) {
    const chosen = link.dataset.tab === name;
    link.ariaCurrent = chosen ? "page" : null;
    one(`#tab-${link.dataset.tab}`).hidden = !chosen;
  }
  showInAddress({ tab: name });
  const contents = one(`#tab-${name}`);
  if (!contents.firstElementChild) await load(inTask(`/tabs/${name}`), contents, "innerHTML");
}

export function startTabs() {
  on("click", "[data-tab]", (link, event) => {
    if (opensElsewhere(event)) return;
    event.preventDefault();
    showTab(link.dataset.tab);
  });
}
