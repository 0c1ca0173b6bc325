import { hear, on } from "./dom.js";

/** A link that loads more replaces itself, so what it loaded gets the focus. */
function keepFocus() {
  on("click", ".steps a[data-more]", (link) => {
    const card = link.closest(".step");
    const next = link.closest("li").nextElementSibling;
    const done = new AbortController();
    const handOver = () => {
      if (link.isConnected) return;
      done.abort();
      if (document.activeElement !== document.body) return;
      (card?.querySelector("summary") ?? next?.previousElementSibling)?.focus({ preventScroll: true });
    };
    document.addEventListener("updated", handOver, { signal: done.signal });
  });
}

export function startSteps() {
  keepFocus();
  const link = () =>
    document.querySelector("#step-boxes") && import("./step-boxes.js").then(({ linkBoxes }) => linkBoxes());
  hear(document, "viewer-shown", link);
  link();
}
