import { on } from "./dom.js";
import { notify } from "./notices.js";
import { t } from "./texts.js";

/**
 * Copies through the copy event, because plain HTTP has no `navigator.clipboard`.
 * @param {string} text
 */
function copy(text) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  notify(t(copied ? "copied" : "copyFailed"), { error: !copied });
}

export function startCopying() {
  on("click", "button[data-copy]", (button) => copy(button.dataset.copy));
  on("click", "a[data-copy]", async (link, event) => {
    event.preventDefault();
    const response = await fetch(link.href).catch(() => undefined);
    if (response?.ok) copy(await response.text());
    else notify(t("unreachable"), { error: true });
  });
}
