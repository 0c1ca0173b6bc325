// The player's page. It speaks to the chrome as a live page does, and the chrome sizes its frame to what is played.

import { sleep } from "../dom/wait.js";
import { post, receive } from "../protocol.js";
import { Pins } from "./pins.js";
import { Pointing } from "./pointing.js";
import { REWIND_MS } from "./protocol.js";
import { openVideo } from "./video.js";

/**
 * @typedef {object} Deck A replay or a video.
 * @property {number} duration
 * @property {number} time
 * @property {boolean} playing
 * @property {import("../protocol.js").Size} size
 * @property {(time: number) => void} seek Also pauses.
 * @property {(by: number) => void} step
 * @property {() => void} play
 * @property {() => Document | undefined} inspect Returns the paused page, ready for hit testing.
 * @property {() => ReturnType<typeof import("./story.js").storyAt>} story
 * @property {() => Promise<{png: ArrayBuffer, undrawn: import("../protocol.js").Undrawn[]}>} still
 *
 * @typedef {import("../bridge/connect.js").Link} Link
 */

// The glass takes every press, so that no link, form or field of a recording can be used.
const STYLES = `
html, body { margin: 0; height: 100%; overflow: clip }
iframe, video { position: absolute; top: 0; left: 0; border: 0 }
.glass { position: fixed; inset: 0; z-index: 2; touch-action: none }
.replayer-mouse, .spot { position: absolute; z-index: 1; width: 18px; height: 18px; margin: -11px; border: 2px solid #fff; border-radius: 50% }
.replayer-mouse { background: #1b1b1f66; box-shadow: 0 0 0 1px #0004 }
.replayer-mouse:not([style]) { display: none }
.spot { top: 0; left: 0; background: radial-gradient(#5b5bd6 3px, #0000 3.5px); box-shadow: 0 0 0 2px #5b5bd6 }`;

const PLAYER_KEY = /^([ .,ketr]|Arrow(Left|Right)|Home|End)$/i;

/** @param {DOMStringMap} settings */
export function startPlayer({ kind = "", chrome = "", media = "" }) {
  /** @type {Link} */
  const link = {
    send: (type, body) => post(parent, chrome, type, body),
    route: () => "/",
    onRoute: new Set(),
    markerLabel: "{number}",
    missed: [],
  };
  dress();
  /** @type {PromiseWithResolvers<string>} */
  const { promise: handed, resolve: hand } = Promise.withResolvers();
  /** @type {(cause: string, detail: string) => void} */
  const fail = (cause, detail) => link.send("player:failed", { cause, detail });
  /** @param {Error} error */
  const explain = ({ name, message }) =>
    fail({ NetworkError: "download", NotSupportedError: "format" }[name] ?? "replay", message);
  const opened = kind === "video" ? openVideo(media, fail) : openRecording(kind === "rewind" ? handed : media);
  const ready = opened.then((deck) => handlersFor(link, deck, kind));
  const introduce = () =>
    link.send("page", { route: "/", title: "", back: false, forward: false, born: performance.timeOrigin });

  /** @type {{type: string, body: any}[]} */
  const waiting = [];
  async function work() {
    const handlers = await ready;
    // A hand on the slider asks faster than a large page is rebuilt, so of seeks in a row only the last is made.
    await sleep();
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      if (next.type !== "player:seek" || waiting[0]?.type !== next.type) handlers[next.type]?.(next.body);
    }
  }

  addEventListener("message", (event) => {
    const message = receive(event, parent, chrome);
    if (!message) return;
    if (message.type === "hello") {
      link.markerLabel = message.body.markerLabel;
      return introduce();
    }
    if (message.type === "player:open") hand(message.body.events);
    waiting.push(message);
    work().catch(explain);
  });
  introduce();
}

function dress() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLES);
  document.adoptedStyleSheets = [sheet];
  const glass = Object.assign(document.createElement("div"), { className: "glass" });
  glass.setAttribute("data-proofpin", "");
  document.body.append(glass);
}

/** @param {string | Promise<string>} from The address of stored events, or those of a rewound preview. */
async function openRecording(from) {
  const [{ openReplay }, events] = await Promise.all([
    import("./replay.js"),
    typeof from === "string" ? download(from) : from.then(onThisOrigin),
  ]);
  return openReplay(events, typeof from === "string" ? Number.POSITIVE_INFINITY : REWIND_MS);
}

/** @param {string} address */
async function download(address) {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok) throw new DOMException("", "NetworkError");
  return response.json();
}

/** A clip names its fonts and images by the preview's address at the time, which another device does not share. @param {string} json */
function onThisOrigin(json) {
  const then = /"href":"(https?:\/\/[^/"]+\/)/.exec(json)?.[1];
  return JSON.parse(then ? json.replaceAll(then, `${location.origin}/`) : json);
}

/**
 * @param {Link} link
 * @param {Deck} deck
 * @param {string} source
 * @returns {import("../bridge/connect.js").Handlers}
 */
function handlersFor(link, deck, source) {
  const pins = new Pins(link);
  const pause = () => deck.playing && move(() => deck.seek(deck.time));
  const pointing = new Pointing(link, deck, { source, pause, isMarker: pins.isAt });
  let frame = 0;

  function report() {
    cancelAnimationFrame(frame);
    if (deck.playing && deck.time >= deck.duration) deck.seek(deck.duration);
    const { time, duration, playing, size } = deck;
    link.send("player:state", { time, duration, playing, ...size });
    if (playing) frame = requestAnimationFrame(report);
    pins.show(playing ? Number.NaN : time);
  }

  /** @param {() => void} change */
  function move(change) {
    const start = performance.now();
    pointing.release();
    pins.flash();
    change();
    performance.measure("proofpin:seek", { start });
    report();
  }

  addEventListener("resize", report);
  addEventListener("keydown", (event) => {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    const onMarker = event.target !== document.body && key === " ";
    if (pointing.hasKeys || ctrlKey || metaKey || onMarker || !PLAYER_KEY.test(key)) return;
    event.preventDefault();
    link.send("player:key", { key, shiftKey });
  });

  return {
    "player:open"(body) {
      pointing.allowed = body.pointing;
      move(() => deck.seek(source === "rewind" ? deck.duration : deck.time));
    },
    "player:seek": ({ time }) => move(() => deck.seek(time)),
    "player:step": ({ by }) => move(() => deck.step(by)),
    "player:play"({ playing }) {
      if (!playing) return pause();
      pointing.leave();
      if (deck.time >= deck.duration) deck.seek(0);
      move(() => deck.play());
    },
    mode: ({ mode }) => pointing.choose(mode),
    markers({ markers }) {
      pins.markers = markers;
      report();
    },
    reveal({ marker: { anchor } }) {
      move(() => deck.seek(anchor.moment?.time ?? 0));
      deck.inspect()?.defaultView?.scrollTo(anchor.page.scroll.x, anchor.page.scroll.y);
      pins.flash(anchor.bounds);
    },
  };
}
