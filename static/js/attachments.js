// Files that will go with the next message. They stay in this browser, through reloads too, until Send.
import { del, get, set } from "idb-keyval";
import { tabID } from "./browser-tab.js";
import { fromTemplate, hear, on, one } from "./dom.js";
import { beforeEachWrite, clearError, showError } from "./forms.js";
import { remember } from "./keep.js";
import { t } from "./texts.js";

const STORAGE = `files:${location.pathname}:${tabID}`;
const composer = /** @type {HTMLFormElement} */ (document.getElementById("composer"));

/** @type {File[]} */
let chosen = [];

/** @param {File} file */
function chip(file) {
  const item = fromTemplate("#chosen-file", "li");
  const picture = /** @type {HTMLImageElement} */ (one("img", item));
  picture.onload = () => URL.revokeObjectURL(picture.src);
  picture.onerror = () => picture.remove();
  if (file.type.startsWith("image/")) picture.src = URL.createObjectURL(file);
  else picture.remove();
  one("span", item).textContent = file.name;
  const remove = one("button", item);
  remove.title = remove.ariaLabel = t("removeFile", { name: file.name });
  remove.onclick = () => {
    choose(chosen.filter((other) => other !== file));
    one("[data-keep]", composer).focus();
  };
  return item;
}

/** @param {File[]} files */
function show(files) {
  chosen = files;
  one("#chosen-files").replaceChildren(...files.map(chip));
}

/** @param {File[]} files */
function choose(files) {
  show(files);
  remember(composer);
  (files.length ? set(STORAGE, files) : del(STORAGE)).catch(reportError);
}

/** @param {File[]} files */
async function add(files) {
  const [most, largest] = [Number(composer.dataset.maxFiles), Number(composer.dataset.maxFile)];
  const tooLarge = files.find((file) => file.size > largest);
  if (tooLarge) return showError(composer, t("fileTooLarge", { name: tooLarge.name, limit: largest / 2 ** 20 }));
  if (chosen.length + files.length > most) return showError(composer, t("tooManyFiles", { limit: most }));
  clearError(composer);
  // A copy, because a file that changes on disk can no longer be uploaded.
  const copies = await Promise.all(files.map(async (file) => new File([await file.arrayBuffer()], file.name, file)));
  choose([...chosen, ...copies]);
}

/**
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function take(event, data) {
  if (!data?.files.length) return;
  event.preventDefault();
  event.stopPropagation();
  add([...data.files]);
}

export function startAttachments() {
  const picker = /** @type {HTMLInputElement} */ (one("[type=file]", composer));
  on("click", "[data-attach]", () => picker.click());
  picker.onchange = () => {
    add([...(picker.files ?? [])]);
    picker.value = "";
  };
  composer.onpaste = (event) => take(event, event.clipboardData);
  composer.ondrop = (event) => take(event, event.dataTransfer);
  composer.ondragover = (event) => event.preventDefault();

  /** @type {File[]} */
  let sent = [];
  beforeEachWrite(async (form, body) => {
    if (form !== composer) return;
    sent = chosen;
    for (const file of sent) body.append("file", file);
  });
  hear(composer, "accepted", () => choose(chosen.filter((file) => !sent.includes(file))));
  get(STORAGE).then((kept) => kept && show(kept), reportError);
}
