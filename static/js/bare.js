import { startBridge } from "./bridge.js";
import { startBrowsing } from "./browsing.js";
import { startDraft } from "./draft.js";
import { restore, startKeeping } from "./keep.js";
import { watchForLoss } from "./lost.js";
import { startModes } from "./modes.js";
import { startPlayer } from "./player.js";
import { startWidths } from "./widths.js";

/** Starts the page of an agent's request to point, which has the app and the tools but nothing of the task. */
export function startBarePicker() {
  startKeeping();
  restore();
  if (!document.getElementById("preview")) return;
  startDraft();
  startWidths();
  startBrowsing();
  watchForLoss();
  startModes();
  startPlayer();
  startBridge();
}
