// Record, and going back over what it kept.
import { frame, fromPage, toPage } from "../bridge.js";
import { clock } from "../clock.js";
import { hear, one, randomID } from "../dom.js";
import { beforeEachWrite } from "../forms.js";
import { checks, isText, shape } from "../messages.js";
import { hearPicks, pointAt, preview } from "../modes.js";
import { notify } from "../notices.js";
import { RECORDING } from "../player.js";
import { postTo } from "../server.js";
import { t } from "../texts.js";
import { bar, follow, say, sendTo, showState, slider } from "./controls.js";
import { openRewound } from "./rewound.js";
import { TAPE_MIB, Tape } from "./tape.js";

/** How long a page that is busy or between loads gets to hand over its newest events. */
const FLUSH_PATIENCE = 1000;

const button = one("[data-rewind]", bar);
/** The bare picker has none: its answer is no note. */
const taskPath = one("#workspace").dataset.path;
/** @param {string} clip */
const clipPath = (clip) => `${taskPath}/clips/${clip}`;

/** @type {Tape | undefined} Set while Record is on. */
let tape;
/** @type {{surface: ReturnType<typeof openRewound>, unfollow: () => void} | undefined} */
let rewound;
/** @type {{clip: string, events: Promise<string>} | undefined} What the open draft points into. */
let picked;
let flushed = () => {};
let ticker = 0;

checks["rewind:events"] = shape({ json: isText });
fromPage("rewind:events", (batch) => {
  if (tape?.add(batch) === false) {
    toggleRecord();
    notify(t("rewindTooLarge", { limit: TAPE_MIB }), { error: true });
  }
  if (batch.asked) flushed();
});
hear(frame, "document", () => tape && toPage("rewind:start", {}));
button.onclick = () => (rewound ? goLive() : rewind());
document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && rewound && bar.contains(/** @type {Node} */ (target))) goLive();
});
// Going to another page of the app is meant for the live one.
hear(frame, "browsed", () => rewound && goLive());

export function toggleRecord() {
  tape = tape ? undefined : new Tape();
  one("#record").ariaPressed = String(Boolean(tape));
  if (tape) sessionStorage.setItem(RECORDING, "on");
  else sessionStorage.removeItem(RECORDING);
  goLive();
  toPage(tape ? "rewind:start" : "rewind:stop", {});
}

function goLive() {
  const hadFocus = document.activeElement === rewound?.surface.frame || bar.contains(document.activeElement);
  close();
  bar.hidden = !tape;
  button.textContent = button.dataset.rewind ?? "";
  if (hadFocus && !bar.contains(document.activeElement)) (tape ? button : frame).focus();
  if (!tape) return;
  const tick = () =>
    showState({ time: tape?.length ?? 0, duration: tape?.length ?? 0, playing: false }, t("playerLive"));
  ticker = setInterval(tick, 500);
  // Any of the controls rewinds.
  sendTo((type, body) => rewind()?.send(type, body));
  tick();
}

function close() {
  clearInterval(ticker);
  say("");
  delete bar.dataset.rewound;
  if (!rewound) return;
  pointAt(preview);
  rewound.unfollow();
  rewound.surface.close();
  rewound = undefined;
}

function rewind() {
  const source = tape;
  if (!source?.length) return void notify(t("rewindEmpty"));
  const events = new Promise((resolve) => {
    flushed = () => resolve(undefined);
    setTimeout(resolve, FLUSH_PATIENCE);
    toPage("rewind:flush", {});
  }).then(() => source.cut());
  if (!bar.contains(document.activeElement) || document.activeElement === button) slider.focus();
  return show(events, false);
}

/**
 * @param {Promise<string>} events
 * @param {boolean} stored
 */
function show(events, stored) {
  close();
  const surface = openRewound(events, stored);
  const unfollow = follow(surface, ({ time, duration }) => t("playerAgo", { time: clock(duration - time) }));
  rewound = { surface, unfollow };
  bar.hidden = false;
  bar.dataset.rewound = "";
  button.textContent = button.dataset.live ?? "";
  sendTo(surface.send);
  surface.hear("picked", ({ anchor }) => {
    picked = { clip: randomID(), events };
    Object.assign(/** @type {any} */ (anchor).moment ?? {}, { clip: picked.clip });
  });
  hearPicks(surface);
  pointAt(surface);
  return surface;
}

/** Returns to the moment of a note that was made on a rewound preview. @param {any} marker */
export async function showClip(marker) {
  const response = await fetch(clipPath(marker.anchor.moment.clip)).catch(() => undefined);
  if (!response?.ok) return notify(t(response ? "clipMissing" : "unreachable"), { error: true });
  const surface = show(response.text(), true);
  surface.send("markers", { markers: [marker] });
  surface.send("reveal", { marker });
}

// What was recorded leaves this tab only once its note has been saved.
/** @type {WeakMap<EventTarget, typeof picked>} */
const saving = new WeakMap();
beforeEachWrite(async (form, body) => {
  saving.set(form, picked && String(body.get("anchor")).includes(picked.clip) ? picked : undefined);
});
hear(document, "accepted", async (_, { target }) => {
  const saved = target && saving.get(target);
  if (!saved || !taskPath) return;
  const response = await postTo(clipPath(saved.clip), await saved.events).catch(() => undefined);
  // A pick that became no note, or whose note has gone already, has nothing to keep a clip with.
  if (!response?.ok && response?.status !== 404) notify(t("clipNotKept"), { error: true });
});
