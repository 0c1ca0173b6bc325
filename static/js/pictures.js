// The ways into the viewer. Its own code loads when it is first needed.
import { all, hear, on, one, opensElsewhere } from "./dom.js";
import { beforeEachWrite } from "./forms.js";
import { t } from "./texts.js";

let used = false;

function viewer() {
  used = true;
  return import("./viewer/index.js");
}

/**
 * @param {Event} event
 * @param {FileList | null | undefined} list
 */
async function upload(event, list) {
  const files = [...(list ?? [])];
  if (!files.length || event.defaultPrevented) return;
  event.preventDefault();
  (await viewer()).upload(files);
}

/** @param {HTMLElement} form */
function acceptFiles(form) {
  on("change", "#upload input", (input, event) => {
    upload(event, input.files);
    input.value = "";
  });
  document.addEventListener("paste", (event) => {
    // Office programs copy text together with a picture of it.
    const typing = event.target instanceof Element && event.target.closest("input, textarea");
    if (!(typing && event.clipboardData?.getData("text"))) upload(event, event.clipboardData?.files);
  });
  document.addEventListener("drop", (event) => upload(event, event.dataTransfer?.files));

  // The invitation also covers the preview, which would otherwise take the drop.
  const stage = one("#stage");
  let timer = 0;
  document.addEventListener("dragover", (event) => {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    stage.dataset.dropping = form.dataset.drop;
    clearTimeout(timer);
    timer = setTimeout(() => delete stage.dataset.dropping, 400);
  });
}

function countPending() {
  const count = all("#pending-pictures > li").length;
  const chip = one("#composer-pictures");
  chip.hidden = count === 0;
  one("span", chip).textContent = count === 1 ? t("onePicture") : t("manyPictures", { count });
}

export function startPictures() {
  if (one("#composer")) hear(document, "updated", countPending);
  on("click", "a[data-frame]", async (link, event) => {
    if (opensElsewhere(event)) return;
    event.preventDefault();
    (await viewer()).openFrame(link.dataset.frame, link.dataset.pin);
  });
  beforeEachWrite(async (form, body) => {
    const mayHaveMarkup = used || body.has("frame") || one("#pending [data-pin]");
    if (mayHaveMarkup && form.matches("#composer, #viewer-send")) await (await viewer()).flatten(form, body);
  });
  if (one("#upload")) acceptFiles(one("#upload"));

  // A picture that is the task's source opens by itself, once in each tab.
  const source = one("a.still")?.dataset.frame;
  const first = one("[data-viewing]")?.dataset.viewing ?? (source && !sessionStorage.getItem(source) && source);
  if (source) sessionStorage.setItem(source, "seen");
  if (first) viewer().then(({ openFrame }) => openFrame(first));
}
