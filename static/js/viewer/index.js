// The one full-screen viewer.
import { all, emit, hear, loadStyles, on, one, showInAddress } from "../dom.js";
import { reasonIn } from "../forms.js";
import { catchUp, load } from "../live.js";
import { dismissErrors, notify } from "../notices.js";
import { inTask, postTo } from "../server.js";
import { t } from "../texts.js";
import { bringIntoView, fit, isZoomed, resetCamera, zoom } from "./camera.js";
import { cancel, chooseColour, chooseTool, editor, refresh, removeSelected, select, toggleMarkup } from "./editor.js";
import { forgetHistory, redo, undo } from "./history.js";
import { putKeysAway, startKeys, takeUpTool } from "./keyboard.js";
import { cardOf } from "./pins.js";
import { startPointers } from "./pointer.js";
import { dialog, itemOf, readScene, scene } from "./scene.js";

export { flatten } from "./flatten.js";

const content = one("#viewer-content");
let openedAt = "";

/** @type {Record<string, () => void>} */
const commands = {
  close: () => dialog.close(),
  zoomIn: () => zoom(1.5),
  zoomOut: () => zoom(1 / 1.5),
  // A phone has no other button for zooming in.
  fit: () => (isZoomed() ? fit() : zoom(3)),
  hide: toggleMarkup,
  remove: removeSelected,
  undo,
  redo,
};

const styled = one("link", dialog) ? undefined : loadStyles(dialog, dialog.dataset.styles);

/**
 * @param {string} frameID
 * @param {string} [pinID] The pin to start at.
 */
export async function openFrame(frameID, pinID) {
  const focusedID = dialog.open && document.activeElement?.id;
  if (dialog.matches(":modal")) putKeysAway();
  cancel();
  if (!one(`#viewing-${frameID}`)) await load(inTask(`/frames/${frameID}`), content, "innerHTML");
  await styled;
  if (!one(`#viewing-${frameID}`)) return;
  if (!dialog.matches(":modal")) {
    // The server opens it without making the rest of the page inert.
    dialog.removeAttribute("open");
    dialog.showModal();
    openedAt = frameID;
  }
  readScene();
  resetCamera();
  showInAddress({ frame: frameID });
  const pin = one(`#spot-${pinID}`);
  select(pin ? itemOf(pin) : undefined);
  if (editor.selected) bringIntoView(editor.selected.shape.spots[0]);
  (cardOf(pinID ?? "") ?? document.getElementById(focusedID || "canvas") ?? scene.canvas).focus();
  emit(document, "viewer-shown", { frame: frameID });
}

/** @param {File[]} files */
export async function upload(files) {
  const limit = Number(one("#upload").dataset.maxImage);
  const large = files.find(({ size }) => size > limit);
  if (large) return notify(t("pictureTooLarge", { name: large.name, limit: limit / 2 ** 20 }), { error: true });
  const body = new FormData();
  for (const file of files) body.append("file", file);
  const menu = one("#upload").closest("details[open]");
  menu?.querySelector("summary")?.focus();
  menu?.removeAttribute("open");
  notify(t("uploading"));
  const response = await postTo(inTask("/files"), body).catch(() => undefined);
  document.querySelector(".notice[data-tone=plain]")?.remove();
  if (!response?.ok) return notify(reasonIn((await response?.text()) ?? ""), { error: true });
  dismissErrors();
  const next = new URL(response.headers.get("HX-Redirect") ?? "", location.href);
  const frameID = next.searchParams.get("frame");
  if (!frameID) return location.assign(next);
  await catchUp();
  await openFrame(frameID);
}

function closed() {
  if (dialog.open) return;
  cancel();
  if (scene.canvas.isConnected) putKeysAway();
  Object.assign(editor, { tool: "select", hidden: false, selected: undefined });
  content.replaceChildren();
  one(".notices", dialog).replaceChildren();
  showInAddress({ frame: undefined });
  // The browser gives the focus back, unless what opened the viewer has gone.
  if (document.activeElement !== document.body) return;
  const heirs = all(`a[data-frame="${openedAt}"], #composer textarea, [data-drawer=open]`);
  heirs.find((heir) => heir.checkVisibility())?.focus();
}

on("click", "#viewer [data-command]", (button, event) => {
  event.preventDefault();
  if (!button.closest(".zoom")) cancel();
  commands[button.dataset.command]();
  refresh();
});
on("click", "#viewer [data-tool]", (button, event) => {
  chooseTool(button.dataset.tool);
  if (event.detail) putKeysAway();
  else takeUpTool();
});
on("click", "#viewer [data-ink]", (button) => chooseColour(button.dataset.ink));
on("focusin", ".viewer-pins .note", (card) => {
  const pin = one(`#spot-${card.id.replace("pin-", "")}`);
  if (pin) select(itemOf(pin));
});
hear(document, "accepted", (_, { target }) => {
  if (target !== one("#viewer-send") && target !== one("#composer")) return;
  forgetHistory();
  if (dialog.open) notify(t("viewerSent"));
});
hear(document, "updated", () => {
  if (!dialog.open) return;
  if (!content.firstElementChild) return dialog.close();
  refresh();
  if (document.activeElement === document.body) scene.canvas.focus();
});
dialog.addEventListener("close", closed);
startPointers();
startKeys();
