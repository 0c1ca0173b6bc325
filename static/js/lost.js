// Notices when the framed page stops answering, says why, and recovers.
import { frame, fromPage, greet } from "./bridge.js";
import { all, emit, hear, on, one } from "./dom.js";
import { inTask } from "./server.js";

const ANSWER_WITHIN = 2000;

let connected = false;

/** Whether the document in the frame has answered. */
export const isConnected = () => connected;

export function watchForLoss() {
  const banner = one("#lost");
  const progress = one("#loading");
  const link = /** @type {HTMLAnchorElement} */ (one("a", banner));
  const appAddress = () => `${frame.dataset.origin}${frame.dataset.route}`;
  let destination = "";
  let timer = 0;
  let finishingElsewhere = false;

  function explain() {
    connected = false;
    progress.hidden = true;
    for (const part of all("[data-when]", banner))
      part.hidden = part.dataset.when !== (destination ? "left" : "silent");
    link.href = destination || "#";
    banner.toggleAttribute("data-covers", Boolean(destination));
    banner.hidden = false;
    greet();
    expectAnswer(ANSWER_WITHIN);
  }

  /** @param {number} within */
  function expectAnswer(within) {
    clearTimeout(timer);
    timer = setTimeout(explain, within);
  }

  function backToApp() {
    destination = "";
    finishingElsewhere = false;
    frame.src = appAddress();
  }

  fromPage("page", () => {
    clearTimeout(timer);
    connected = banner.hidden = progress.hidden = true;
    destination = "";
  });
  fromPage("leaving", ({ url }) => {
    connected = progress.hidden = false;
    destination = url ?? destination;
    emit(frame, "unloaded");
  });
  // The chrome's policy stops every other site from loading in the frame, and reports only its origin.
  document.addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
    if (effectiveDirective !== "frame-src") return;
    destination ||= appAddress();
    expectAnswer(0);
  });
  // A page that loaded before this script did has no `load` event to come, but the chrome's own waits for it.
  addEventListener("load", () => connected || expectAnswer(ANSWER_WITHIN));
  frame.addEventListener("load", () => expectAnswer(destination ? 0 : ANSWER_WITHIN));

  // After a restart the preview listens again only once it is asked for, and perhaps on another port.
  hear(document, "reconnected", async () => {
    const response = await fetch(inTask(`/sources/${frame.dataset.source}/origin`));
    if (!response.ok) return;
    if ((await response.text()) !== frame.dataset.origin) location.reload();
    else if (!connected) backToApp();
  });

  on("click", "[data-return]", backToApp);
  link.onclick = () => {
    finishingElsewhere = true;
  };
  addEventListener("focus", () => finishingElsewhere && backToApp());
}
