// Stands in for the bridge where the app redirects to another site, which would most likely refuse to be framed.
import { post, receive } from "../protocol.js";

const { chrome = "", url = "" } = /** @type {HTMLScriptElement} */ (document.currentScript).dataset;

// A tab of its own, or a frame inside the app, follows the redirect as it would outside the preview.
function inChrome() {
  try {
    return parent.origin !== origin;
  } catch {
    return parent === top;
  }
}

// The chrome's script may start after this one, so it speaks first. Its policy then stops the frame from following.
if (inChrome()) {
  addEventListener("message", (event) => {
    if (receive(event, parent, chrome)?.type !== "hello") return;
    post(parent, chrome, "leaving", { url });
    location.replace(url);
  });
} else {
  location.replace(url);
}
