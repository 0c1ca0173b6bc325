// The page's end of the bridge. It answers the cheap messages itself and loads a module for each of the others.
import { stayUnseen } from "../proof/unseen.js";
import { post, receive } from "../protocol.js";
import { guardsOf, swallow } from "./gate.js";
import { currentPage, currentRoute, navigate, watchLeaving, watchRoute } from "./history.js";
import { MODE_KEYS, shortcutOf } from "./keys.js";

/**
 * The file in entries/ that handles each further message. It exports `start(link)`, which returns a handler for each
 * of its message types.
 * @type {Record<string, string>}
 */
const MODULES = {
  mode: "picker",
  overlay: "picker",
  markers: "markers",
  reveal: "markers",
  "proof:look": "baseline",
};

/** @param {string} type */
const moduleOf = (type) => (Object.hasOwn(MODULES, type) ? MODULES[type] : (/^(\w+):/.exec(type)?.[1] ?? ""));

/**
 * @typedef {import("../protocol.js").ToChrome} ToChrome
 * @typedef {Record<string, (body: any) => void>} Handlers
 *
 * @typedef {object} Link What the bridge gives to a module.
 * @property {<Type extends keyof ToChrome>(type: Type, body: ToChrome[Type]) => void} send
 * @property {() => string} route
 * @property {Set<() => void>} onRoute Called when the route changes.
 * @property {string} markerLabel
 * @property {Event[]} missed Input that came between the start of a mode and the arrival of the picker.
 */

const SHORTCUT = Symbol.for("proofpin.shortcut");

/** @param {HTMLScriptElement} script */
export function connect(script) {
  stayUnseen();
  guardsOf(window).add(takeShortcut);
  // Only a parent of the same origin reveals the frame element, and the chrome is never one.
  if (parent === window || frameElement) return;

  const chrome = script.dataset.chrome ?? "";
  /** @type {Link} */
  const link = {
    send: (type, body) => post(parent, chrome, type, body),
    route: currentRoute,
    onRoute: new Set(),
    markerLabel: "{number}",
    missed: [],
  };
  const deliver = moduleLoader(script.src, link);

  addEventListener(
    "message",
    (event) => {
      const { type, body } = receive(event, parent, chrome) ?? {};
      if (!type) return;
      event.stopImmediatePropagation();
      if (type === "hello") {
        link.markerLabel = body.markerLabel;
        link.send("page", currentPage());
      } else if (type === "navigate") {
        navigate(body);
      } else if (moduleOf(type)) {
        deliver(type, body);
      }
    },
    true,
  );

  Object.defineProperty(window, SHORTCUT, {
    value: (/** @type {string} */ key) => {
      const mode = MODE_KEYS[key];
      if (mode) deliver("mode", { mode, byKey: true });
      else link.send("shortcut", { key });
    },
  });
  report(link);
}

/** @param {Link} link */
function report(link) {
  let told = "";
  const tell = () => {
    const page = currentPage();
    if (told === JSON.stringify(page)) return;
    told = JSON.stringify(page);
    link.send("page", page);
    for (const listener of link.onRoute) listener();
  };
  watchRoute(tell);
  watchLeaving((body) => {
    told = "";
    link.send("leaving", body);
  });
  addEventListener("pageshow", tell);
}

/**
 * Hands a shortcut to the bridge that talks to the chrome, which may be some frames up.
 * @param {KeyboardEvent} event
 */
function takeShortcut(event) {
  const key = shortcutOf(event);
  if (!key) return;
  /** @type {any} */
  let view = window;
  while (view.frameElement) view = view.parent;
  if (!view[SHORTCUT]) return;
  swallow(event);
  if (!event.repeat) view[SHORTCUT](key);
}

/**
 * @param {string} base
 * @param {Link} link
 * @returns {(type: string, body: any) => Promise<void>}
 */
function moduleLoader(base, link) {
  /** @type {Record<string, Promise<Handlers> | undefined>} */
  const modules = {};
  /** @param {Event} event */
  const keep = (event) => {
    swallow(event);
    link.missed.push(event);
  };
  return async (type, body) => {
    const name = moduleOf(type);
    if (!modules[name]) {
      if (body.mode === null || body.markers?.length === 0) return;
      if (type === "mode") guardsOf(window).add(keep);
      modules[name] = import(new URL(`${name}.js`, base).href).then((module) => module.start(link));
    }
    try {
      (await modules[name])[type](body);
    } catch (error) {
      if (type === "mode") link.send("mode", { mode: null });
      throw error;
    } finally {
      if (type === "mode") guardsOf(window).delete(keep);
    }
  };
}
