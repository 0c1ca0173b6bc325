// Show current is held with a pointer or Space. Any other activation, as by a screen reader, toggles it.
import { on } from "../dom.js";

const BUTTON = "[data-peek]";

/** @param {(button: HTMLElement, peeking: boolean) => void} peek */
export function startPeeking(peek) {
  /** Whether the click that is about to come is only the end of a hold. */
  let held = false;

  on("pointerdown", BUTTON, (button, event) => {
    // Screen readers make up a press with no extent before their click.
    held = event.button === 0 && event.width > 0;
    if (!held) return;
    peek(button, true);
    if (event.isTrusted) button.setPointerCapture(event.pointerId);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    on(type, BUTTON, (button) => held && peek(button, false));
  }
  for (const type of /** @type {const} */ (["keydown", "keyup"])) {
    on(type, BUTTON, (button, event) => {
      if (event.key !== " ") return;
      event.preventDefault();
      peek(button, type === "keydown");
    });
  }
  on("click", BUTTON, (button, { detail }) => {
    if (!held || detail === 0) peek(button, button.ariaPressed !== "true");
    held = false;
  });
  on("focusout", BUTTON, (button) => peek(button, false));
  on("contextmenu", BUTTON, (_, event) => event.preventDefault());
}
