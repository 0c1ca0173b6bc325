// Runs before an agent's HTML, which knows nothing of Proofpin, and sets the controls' values on it.
import { clamp } from "../dom/geometry.js";
import { post, receive } from "../protocol.js";
import { beforeAndAfter } from "./pictures.js";
import { endTransitions, Rule } from "./rule.js";

/** @import {Showing, Styles} from "./protocol.js" */

const TALLEST_PICTURE = 2000;

export function runBundle() {
  const chrome = /** @type {Window} */ (top);
  // No content security policy covers WebRTC.
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection"]) Reflect.deleteProperty(window, name);
  // A custom property goes on every element, since the bundle may declare its default on any of them.
  const everywhere = new Rule(document, "*");
  const body = new Rule(document, "body");
  const height = () => Math.ceil(document.documentElement.getBoundingClientRect().height);

  /** @param {Styles} styles */
  function show(styles) {
    const part = (/** @type {boolean} */ custom) =>
      Object.fromEntries(Object.entries(styles).filter(([property]) => property.startsWith("--") === custom));
    everywhere.set(part(true));
    body.set(part(false));
    endTransitions(document.documentElement);
  }

  /** @type {Styles} */
  let wanted = {};
  let posing = false;
  const whole = () => ({
    x: -scrollX,
    y: -scrollY,
    width: innerWidth,
    height: clamp(height(), innerHeight, TALLEST_PICTURE),
  });

  // A mock-up's links lead nowhere, and following one would only get the frame replaced.
  addEventListener("click", (event) => {
    if (event.target instanceof Element && event.target.closest("a[href]:not([href^='#'])")) event.preventDefault();
  });

  addEventListener(
    "message",
    async (event) => {
      const { type, body: asked } = receive(event, chrome, event.origin) ?? {};
      if (!type) return;
      event.stopImmediatePropagation();
      /** @type {Showing} */
      const showing = asked.showing;
      if (type === "show") {
        wanted = showing.styles;
        if (!posing) show(wanted);
        post(chrome, event.origin, "shown", { showing, height: height() });
      } else if (type === "pictures") {
        posing = true;
        const pictures = await beforeAndAfter({ before: asked.before, after: showing.styles }, show, whole).catch(
          () => ({}),
        );
        posing = false;
        show(wanted);
        post(chrome, event.origin, "pictures", { showing, ...pictures });
      }
    },
    true,
  );
}
