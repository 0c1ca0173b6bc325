import { startAttachments } from "./attachments.js";
import { startBridge } from "./bridge.js";
import { startBrowsing } from "./browsing.js";
import { startDecisions } from "./decisions.js";
import { startDraft } from "./draft.js";
import { startLive } from "./live.js";
import { watchForLoss } from "./lost.js";
import { startMarkers } from "./markers.js";
import { startModes } from "./modes.js";
import { startPanel } from "./panel.js";
import { startPictures } from "./pictures.js";
import { startPlayer } from "./player.js";
import { startProofs } from "./proofs.js";
import { startSessions } from "./sessions.js";
import { startSteps } from "./steps.js";
import { startTabs } from "./tabs.js";
import { startWidths } from "./widths.js";

/** Starts the review screen. What it has depends on the role, and on whether there is a preview. */
export function startWorkspace() {
  startPanel();
  startLive();
  startTabs();
  startSessions();
  startPictures();
  startSteps();
  startDecisions();
  startProofs();
  if (document.getElementById("composer")) {
    startAttachments();
    startDraft();
  }
  if (!document.getElementById("preview")) return;
  startWidths();
  startBrowsing();
  watchForLoss();
  startMarkers();
  if (document.getElementById("tools")) startModes();
  startPlayer();
  startBridge();
}
