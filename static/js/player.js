// The ways into the player, which loads only when something is played or recorded.
import { frame } from "./bridge.js";
import { hear, on, one } from "./dom.js";

const rewind = () => import("./player/rewind.js");

/** Set while Record is on, so that it stays on when this tab reloads. */
export const RECORDING = `proofpin:record:${frame?.dataset.source}`;

on("change", "[data-media] input", ({ form }) => form.requestSubmit());
// The same file, once mended, can be chosen again.
hear(
  document,
  "htmx:before:request",
  ({ ctx }) => ctx.sourceElement.matches("[data-media]") && ctx.sourceElement.reset(),
);

/** Uploads a recording or a video that is dropped anywhere but on the message box. @param {DragEvent} event */
function takeDrop(event) {
  const input = /** @type {HTMLInputElement | null} */ (one("[data-media] input"));
  const files = event.dataTransfer?.files;
  const ending = files?.length === 1 && /\.\w+$/.exec(files[0].name.toLowerCase())?.[0];
  if (event.defaultPrevented || !ending || !input?.accept.split(",").includes(ending)) return;
  event.preventDefault();
  // The form shows its progress and its errors.
  input.closest("details")?.setAttribute("open", "");
  input.files = files;
  input.form?.requestSubmit();
}
document.addEventListener("drop", takeDrop);

export function startPlayer() {
  if (one("#player")?.dataset.plays) {
    import("./player/source.js").then(({ playSource }) => playSource());
    return;
  }
  const toggle = async () => (await rewind()).toggleRecord();
  on("click", "#record", toggle);
  if (one("#record") && sessionStorage.getItem(RECORDING)) toggle();
  hear(frame, "clip", async (marker) => (await rewind()).showClip(marker));
}
