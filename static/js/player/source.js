// Plays a source that is a recording or a video. Its player's page is the preview.
import { frame, toPage } from "../bridge.js";
import { hear } from "../dom.js";
import { preview } from "../modes.js";
import { elapsed, follow, sendTo } from "./controls.js";

export function playSource() {
  const open = () => toPage("player:open", { pointing: Boolean(document.getElementById("tools")) });
  sendTo(toPage);
  follow(preview, elapsed);
  hear(frame, "document", open);
  // The page may have answered before this module arrived.
  open();
}
