// The list of shortcuts, and the switch that turns off those of a single key, which speech input presses by accident.
import { on, one } from "./dom.js";
import { showModal } from "./modal.js";
import { notify } from "./notices.js";
import { answerTo, fetchPart } from "./server.js";
import { t } from "./texts.js";

const OFF = "proofpin:single-keys-off";
const FIELDS = "input:not([type=range], [type=checkbox], [type=radio]), textarea, select";

/** @param {KeyboardEvent} event */
function isSingleKey({ key, ctrlKey, metaKey, altKey, target }) {
  return /^\S$/.test(key) && !(ctrlKey || metaKey || altKey || (target instanceof Element && target.closest(FIELDS)));
}

async function showKeys() {
  const { ok, html } = await answerTo(fetchPart(one("[data-keys]").dataset.keys ?? ""));
  if (!ok) return notify(t("unreachable"), { error: true });
  const page = new DOMParser().parseFromString(html, "text/html");
  if (one("dialog.keys")) return;
  /** @type {HTMLInputElement} */
  const box = one("input", page);
  box.checked = !localStorage.getItem(OFF);
  box.onchange = () => localStorage.setItem(OFF, box.checked ? "" : "off");
  showModal(one("dialog", page));
}

export function startKeys() {
  on("click", "[data-keys]", showKeys);
  addEventListener(
    "keydown",
    (event) => {
      if (!isSingleKey(event)) return;
      if (localStorage.getItem(OFF)) event.stopImmediatePropagation();
      else if (event.key === "?" && one("[data-keys]")) {
        event.preventDefault();
        event.stopImmediatePropagation();
        showKeys();
      }
    },
    { capture: true },
  );
}
