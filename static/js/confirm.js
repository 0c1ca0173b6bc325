// A finger easily lands on Delete while it scrolls or aims for Edit, so on a touch screen Delete asks first.
import { fromTemplate, on, one, touch } from "./dom.js";
import { showModal } from "./modal.js";

export function startConfirming() {
  on("click", ".note-delete button", async (button, event) => {
    if (!touch.matches) return;
    event.preventDefault();
    /** @type {HTMLDialogElement} */
    const dialog = fromTemplate("#confirm-template", "dialog");
    one("h2", dialog).textContent = button.ariaLabel;
    if (await showModal(dialog)) button.form.requestSubmit(button);
  });
}
