// The ways into the viewer. The viewer itself loads when it is first needed.
import { on, one } from "./dom.js";

const viewer = () => import("./viewer/index.js");

export function startPictures() {
  on("click", "a[data-frame]", async (link, event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    (await viewer()).openFrame(link.dataset.frame, link.dataset.pin);
  });
  const shown = one("[data-viewing]")?.dataset.viewing;
  if (shown) viewer().then(({ openFrame }) => openFrame(shown));
}
