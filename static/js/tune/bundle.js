// Shows an agent's HTML in an opaque frame. Its replies say how tall it is and what it looks like, and nothing else.
import { post, receive } from "../../../capture-js/protocol.js";
import { OPAQUE } from "../../../capture-js/tune/protocol.js";
import { one, randomID } from "../dom.js";
import { isPicture } from "../messages.js";
import { t } from "../texts.js";

/**
 * @import {Decision} from "./decision.js"
 * @import {Pictures, Showing, Styles} from "../../../capture-js/tune/protocol.js"
 */

const REPLACEMENTS = 2;
const ANSWER_WITHIN = 5000;
const LOAD_WITHIN = 15_000;
const HEIGHT = { least: 300, most: 640 };

/** One attempt at showing a bundle. */
class Attempt {
  // Only a frame's parent can stop it from navigating, and the chrome's own policy admits the app. So the bundle has a
  // parent of its own, which admits nothing but the bundle's address.
  fence = document.createElement("iframe");

  #frame = document.createElement("iframe");
  #ended = new AbortController();
  #failed;
  #session = "";
  #timer = 0;
  #overflow = 0;
  #wanted = { revision: 0, styles: {} };
  /** @type {string | undefined} What was sent and has yet to be confirmed. */
  #asked;
  #shown = "";
  /** @type {{showing: string, resolve: (pictures: Pictures) => void} | undefined} */
  #posing;

  /** @param {string} address @param {() => void} failed */
  constructor(address, failed) {
    this.#failed = failed;
    this.fence.title = this.#frame.title = t("bundleFrame");
    this.fence.srcdoc = "<!doctype html>";
    this.fence.onload = () => this.#fill(address);
    this.#expect(LOAD_WITHIN);
  }

  /** @param {string} address */
  #fill(address) {
    const view = /** @type {Window} */ (this.fence.contentWindow);
    const policy = Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy" });
    policy.content = `frame-src ${address}`;
    view.document.head.append(policy);
    view.document.title = this.#frame.title;
    view.document.documentElement.lang = document.documentElement.lang;
    view.document.addEventListener("securitypolicyviolation", this.#failed);
    addEventListener("message", (event) => this.#hear(event), { signal: this.#ended.signal });
    this.#frame.sandbox.add("allow-scripts");
    Object.assign(this.#frame.style, { position: "fixed", inset: "0", width: "100%", height: "100%", border: "0" });
    // A second load means that the bundle has left, so its frame is replaced.
    this.#frame.onload = () => {
      if (this.#session) return this.#failed();
      this.#session = randomID();
      this.#sync();
    };
    this.#frame.src = address;
    view.document.body.append(this.#frame);
  }

  /** @param {number} within */
  #expect(within) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#failed, within);
  }

  /** @param {string} type @param {object} body */
  #post(type, body) {
    if (this.#frame.contentWindow) post(this.#frame.contentWindow, "*", type, body);
  }

  /** @param {number} revision @param {Styles} styles */
  show(revision, styles) {
    this.#wanted = { revision, styles };
    this.#sync();
  }

  #sync() {
    /** @type {Showing} */
    const showing = { session: this.#session, ...this.#wanted };
    if (!this.#session || this.#asked || this.#shown === JSON.stringify(showing)) return;
    this.#asked = JSON.stringify(showing);
    this.#expect(ANSWER_WITHIN);
    this.#post("show", { showing });
  }

  /**
   * @param {number} revision
   * @param {{before: Styles, after: Styles}} styles
   * @returns {Promise<Pictures>}
   */
  pictures(revision, { before, after }) {
    const showing = { session: this.#session, revision, styles: after };
    return new Promise((resolve) => {
      if (!this.#session) return resolve({});
      this.#posing = { showing: JSON.stringify(showing), resolve };
      setTimeout(resolve, LOAD_WITHIN, {});
      this.#post("pictures", { showing, before });
    });
  }

  /** @param {MessageEvent} event */
  #hear(event) {
    const { type, body } = receive(event, this.#frame.contentWindow, OPAQUE) ?? {};
    if (!type || body.showing?.session !== this.#session) return;
    const showing = JSON.stringify(body.showing);
    if (type === "pictures" && showing === this.#posing?.showing && isPicture(body.before) && isPicture(body.after)) {
      this.#posing.resolve({ before: body.before, after: body.after });
    } else if (type === "shown" && showing === this.#asked && Number.isFinite(body.height)) {
      clearTimeout(this.#timer);
      this.#grow(body.height);
      this.#shown = showing;
      this.#asked = undefined;
      this.#sync();
    }
  }

  /** The frame only grows, so that it holds still while someone compares or drags. @param {number} claimed */
  #grow(claimed) {
    const height = Number(this.fence.height) || HEIGHT.least;
    const overflow = Math.max(0, claimed - height);
    // A page of 100vh with margins overflows any frame by the same amount.
    this.fence.height = String(Math.min(overflow === this.#overflow ? height : height + overflow, HEIGHT.most));
    this.#overflow = overflow;
  }

  end() {
    clearTimeout(this.#timer);
    this.#ended.abort();
    this.#posing?.resolve({});
    this.fence.remove();
  }
}

const stage = one("#bundle");
const failure = one(".empty", stage);
/** @type {Decision | undefined} */
let current;
/** @type {Attempt | undefined} */
let attempt;

/** @param {number} replacements How many more frames may follow this one. */
function begin(replacements) {
  attempt?.end();
  attempt = undefined;
  const { bundleOrigin, bundleRefusal } = one("#decisions").dataset;
  failure.hidden = !current || (replacements >= 0 && !bundleRefusal);
  one("p", failure).textContent = bundleRefusal ?? t("bundleSilent");
  one("button", failure).hidden = Boolean(bundleRefusal);
  if (!current || !failure.hidden) return;
  const own = new Attempt(
    `${bundleOrigin}/${current.definition.bundle}`,
    () => attempt === own && begin(replacements - 1),
  );
  attempt = own;
  own.show(current.draft.revision, current.styles());
  one(".bundle-frame", stage).append(own.fence);
}

one("button", failure).onclick = () => {
  begin(REPLACEMENTS);
  attempt?.fence.focus();
};

/** @param {Decision | undefined} decision The one on a bundle that is on show, if any is. */
export function showBundle(decision) {
  stage.hidden = !decision;
  const same = decision?.id === current?.id;
  current = decision;
  if (!same) begin(REPLACEMENTS);
  else if (decision) attempt?.show(decision.draft.revision, decision.styles());
}

/** @type {(decision: Decision, styles: {before: Styles, after: Styles}) => Promise<Pictures>} */
export const picturesOfBundle = async (decision, styles) =>
  (decision === current && attempt?.pictures(decision.draft.revision, styles)) || {};
