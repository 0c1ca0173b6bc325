// Shows the app at a chosen width. One wider than the stage is scaled down to fit.
import { frame } from "./bridge.js";
import { all, on, one } from "./dom.js";

export function startWidths() {
  const stage = one("#stage");
  const field = /** @type {HTMLInputElement} */ (one("#widths input"));
  if (!field) return;
  const storage = `proofpin:width:${frame.dataset.source}`;
  let width = sessionStorage.getItem(storage) ?? "";

  function lay() {
    stage.toggleAttribute("data-sized", Boolean(width));
    stage.style.setProperty("--width", width ? `${width}px` : null);
    stage.style.setProperty("--scale", String(Math.min(1, stage.clientWidth / Number(width))));
    field.placeholder = String(stage.clientWidth);
    for (const button of all("#widths [data-width]")) button.ariaPressed = String(button.dataset.width === width);
  }

  /** @param {string} chosen */
  function choose(chosen) {
    field.value = width = chosen;
    sessionStorage.setItem(storage, width);
    lay();
  }

  on("click", "#widths [data-width]", (button) => choose(button.dataset.width));
  field.onchange = () => field.reportValidity() && choose(field.value);
  field.value = width;
  new ResizeObserver(lay).observe(stage);
}
