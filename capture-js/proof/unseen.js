// Runs before the app's code, in the frame that checks notes. No attribute keeps a frame from taking the focus.
import { intercept } from "../browsing/address.js";

export const UNSEEN_FRAME = "proofpin-check";

export function stayUnseen() {
  /** @type {Window} */
  let view = window;
  while (view.frameElement) view = view.parent;
  if (view.name !== UNSEEN_FRAME) return;
  const nothing = () => {};
  for (const owner of [window, HTMLElement.prototype, SVGElement.prototype]) owner.focus = nothing;
  for (const owner of [HTMLInputElement.prototype, HTMLTextAreaElement.prototype]) owner.select = nothing;
  // A dialog focuses itself as it opens, unless it is inert.
  for (const method of ["show", "showModal"]) {
    intercept(HTMLDialogElement.prototype, method, (_, dialog) => {
      dialog.inert = true;
      queueMicrotask(() => dialog.removeAttribute("inert"));
    });
  }
}
