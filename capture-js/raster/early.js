// What can only be learnt by running before the page's own code.

/**
 * @typedef {object} Seen
 * @property {WeakMap<Element, ShadowRoot>} roots Closed ones too.
 * @property {WeakMap<FontFace, string | BufferSource>} fonts The source of each font that a script made.
 * @property {WeakMap<EventTarget, string | undefined>} filledIn The fields that the person has changed, with the text
 * that each had until then.
 * @property {boolean} [wheeled] Whether the person has scrolled, which can load more of a page.
 */

// The first script and the modules are separate bundles, so they meet on the window.
const SEEN = Symbol.for("proofpin.seen");

/** Starts noting what `Seen` holds, and makes WebGL keep its picture. Call it before the page's scripts run. */
export function watchPage() {
  if (SEEN in window) return;
  /** @type {Seen} */
  const seen = { roots: new WeakMap(), fonts: new WeakMap(), filledIn: new WeakMap() };
  Object.defineProperty(window, SEEN, { value: seen });

  /** @param {Event} event */
  const noteEntry = (event) => {
    const field = /** @type {HTMLInputElement} */ (event.composedPath()[0]);
    if (!seen.filledIn.has(field)) seen.filledIn.set(field, event.type === "input" ? undefined : field.value);
  };
  for (const type of ["beforeinput", "input"]) addEventListener(type, noteEntry, true);
  addEventListener("wheel", () => Object.assign(seen, { wheeled: true }), { capture: true, passive: true, once: true });
  Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
    apply(attach, host, options) {
      const root = Reflect.apply(attach, host, options);
      seen.roots.set(host, root);
      return root;
    },
  });
  window.FontFace = new Proxy(FontFace, {
    construct(target, parts, subclass) {
      const face = Reflect.construct(target, parts, subclass);
      seen.fonts.set(face, parts[1]);
      return face;
    },
  });
  HTMLCanvasElement.prototype.getContext = new Proxy(HTMLCanvasElement.prototype.getContext, {
    apply(getContext, canvas, parts) {
      if (/webgl/.test(parts[0])) parts[1] = { ...parts[1], preserveDrawingBuffer: true };
      return Reflect.apply(getContext, canvas, parts);
    },
  });
}

/**
 * @param {Document} document
 * @returns {Seen | undefined} Nothing for a document that never ran the first script.
 */
export function seenIn(document) {
  return /** @type {any} */ (document.defaultView)?.[SEEN];
}

/**
 * @param {Element} element
 * @returns {ShadowRoot | null} The element's shadow root, open or closed.
 */
export function shadowRootOf(element) {
  return element.shadowRoot ?? seenIn(element.ownerDocument)?.roots.get(element) ?? null;
}
