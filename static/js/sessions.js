// Switches the panel between sessions. The preview and the typed text stay as they are.
import { all, hear, on, one, opensElsewhere, showInAddress } from "./dom.js";
import { beforeEachWrite } from "./forms.js";
import { load } from "./live.js";
import { announce } from "./notices.js";
import { scrollFeedToEnd } from "./panel.js";
import { inTask } from "./server.js";

const shownSession = () => one("#session-view").dataset.shown ?? "";

let switching = false;

/** @param {string} id A session that has gone leads to the primary one. */
async function showSession(id) {
  switching = true;
  await load(inTask(`/sessions/${id}`), one("#session-view"), "outerHTML");
  switching = false;
  showInAddress({ session: shownSession(), before: undefined });
  scrollFeedToEnd();
}

const focusComposer = () => one("#composer [data-keep]")?.focus();

/** Says each new permission request and fault once, since they wait for a person. */
function announceCards() {
  for (const card of all("[data-announce]:not([data-local-announced])")) {
    card.setAttribute("data-local-announced", "");
    announce(one("h3", card).textContent ?? "");
  }
  one("#workspace").toggleAttribute("data-needs-person", all("[data-announce]").length > 0);
}

export function startSessions() {
  on("click", "a[data-session]", async (link, event) => {
    if (opensElsewhere(event)) return;
    event.preventDefault();
    await showSession(link.dataset.session);
    focusComposer();
  });

  // The form's key becomes the ID of the new session.
  let created = "";
  beforeEachWrite(async (form, body) => {
    if (form.dataset.sessionForm === "new") created = String(body.get("key"));
  });

  hear(document, "accepted", async (_, { target }) => {
    const form = /** @type {HTMLFormElement} */ (target);
    if (!form.matches("[data-session-form]")) return;
    one(".session-menu").removeAttribute("open");
    if (form.dataset.sessionForm === "new") await showSession(created);
    focusComposer();
  });

  let wasInRuns = false;
  hear(document, "updating", () => {
    wasInRuns = Boolean(document.activeElement?.closest(".runs"));
  });
  hear(document, "updated", () => {
    if (wasInRuns && document.activeElement === document.body) focusComposer();
    // Send goes to the session on show, from the moment that it is.
    one("#composer [name=session][type=hidden]")?.setAttribute("value", shownSession());
    if (!switching && !document.querySelector(".conversation")) showSession(shownSession());
    announceCards();
  });
  announceCards();
}
