import { emit, on, one } from "../dom.js";
import { load } from "../live.js";

const dialog = /** @type {HTMLDialogElement} */ (one("#viewer"));
dialog.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: dialog.dataset.styles }));
on("click", "[data-command=close]", (_, event) => {
  event.preventDefault();
  dialog.close();
});
on("keydown", "#viewer", (_, { key }) => {
  one(`#viewer-${{ ArrowLeft: "prev", ArrowRight: "next" }[key]}`)?.click();
});

/**
 * @param {string} frameID
 * @param {string} [_pinID]
 */
export async function openFrame(frameID, _pinID) {
  await load(`${one("#workspace").dataset.path}/frames/${frameID}`, one("#viewer-content"), "innerHTML");
  if (!dialog.matches(":modal")) {
    dialog.open = false;
    dialog.showModal();
  }
  one("#canvas").focus();
  emit(document, "viewer-shown", { frame: frameID });
}
