// Stands in for the bridge where the app redirects to another site, which would most likely refuse to be framed.
import { post } from "../protocol.js";

const { chrome = "", url = "" } = /** @type {HTMLScriptElement} */ (document.currentScript).dataset;

// A tab of its own, or a frame inside the app, follows the redirect as it would outside the preview.
function inChrome() {
  try {
    return parent.origin !== origin;
  } catch {
    return parent === top;
  }
}

if (inChrome()) post(parent, chrome, "leaving", { url });
else location.replace(url);
