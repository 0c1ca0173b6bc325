/** @type {Record<string, Intl.DateTimeFormat>} */
const formats = {};

/** @param {Date} at */
function format(at) {
  const today = at.toDateString() === new Date().toDateString();
  formats[`${today}`] ??= new Intl.DateTimeFormat(document.documentElement.lang, {
    dateStyle: today ? undefined : "medium",
    timeStyle: "short",
  });
  return formats[`${today}`].format(at);
}

// The time goes into a shadow root, where a live update does not put the server's text back.
customElements.define(
  "local-time",
  class extends HTMLElement {
    static observedAttributes = ["at"];

    attributeChangedCallback() {
      const root = this.shadowRoot ?? this.attachShadow({ mode: "open" });
      root.replaceChildren(format(new Date(this.getAttribute("at") ?? 0)));
    }
  },
);
