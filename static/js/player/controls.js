// The player's buttons, slider and keys. They drive one player's page at a time.

import { clock } from "../clock.js";
import { isTaken, on, one } from "../dom.js";
import { checks, isText, oneOf, shape } from "../messages.js";
import { toolWithKey } from "../modes.js";
import { t } from "../texts.js";

/**
 * @typedef {import("../modes.js").Surface} Surface
 * @typedef {import("../../../capture-js/rewind/protocol.js").State} State
 * @typedef {Surface["send"]} Send
 */

const NUDGE_MS = 500;
const LEAP_MS = 5000;

const isNumber = Number.isFinite;
Object.assign(checks, {
  "player:state": shape({ time: isNumber, duration: isNumber, width: isNumber, height: isNumber }),
  "player:failed": shape({ cause: oneOf("format", "download", "replay"), detail: isText }),
  "player:key": shape({ key: isText }),
});

export const bar = one("#player");
export const slider = /** @type {HTMLInputElement} */ (one("[type=range]", bar));
const status = one("[data-status]", bar);
const toggle = one("[data-play]", bar);

/** @type {Send} */
let send = () => {};
let playing = false;
let dragging = false;
/** The time last asked for. Until the page gets there, its reports of earlier seeks must not move the slider back. */
let wanted = Number.NaN;

/** @param {Send} next Gets what the controls ask for. */
export function sendTo(next) {
  send = next;
  wanted = Number.NaN;
}

/** @param {string} text */
export function say(text, failed = false) {
  status.textContent = text;
  status.toggleAttribute("data-failed", failed);
}

/**
 * @param {Pick<State, "time" | "duration" | "playing">} state
 * @param {string} label
 */
export function showState(state, label) {
  playing = state.playing;
  slider.max = String(state.duration);
  if (playing || state.time === Math.min(wanted, state.duration)) wanted = Number.NaN;
  if (!dragging && Number.isNaN(wanted)) slider.value = String(state.time);
  slider.ariaValueText = one("[data-time]", bar).textContent = label;
  toggle.title = toggle.ariaLabel = (playing ? toggle.dataset.pause : toggle.dataset.play) ?? "";
  one("use", toggle).setAttribute("href", playing ? "#icon-pause" : "#icon-play");
}

/**
 * Follows a player's page, and keeps its frame at the size of what it plays, scaled down to fit the stage.
 * @param {Surface} surface
 * @param {(state: State) => string} label
 * @returns {() => void} Stops following.
 */
export function follow({ frame, hear }, label) {
  const stage = one("#stage");
  /** @type {State | undefined} */
  let last;
  const fit = () => {
    if (!last) return;
    const { width, height } = last;
    const scale = Math.min(1, stage.clientWidth / width, stage.clientHeight / height);
    frame.dataset.fitted = "";
    frame.style.cssText = `width:${width}px;height:${height}px;--fit:${scale}`;
  };
  hear("player:state", (state) => {
    if (!last) say("");
    const resized = state.width !== last?.width || state.height !== last.height;
    last = state;
    if (resized) fit();
    showState(state, label(state));
  });
  hear("player:failed", ({ cause, detail }) => say(t(`playerFailed_${cause}`, { detail: detail.slice(0, 200) }), true));
  hear("player:key", (event) => {
    if (!press(event)) toolWithKey(event.key.toUpperCase())?.click();
  });
  const sizes = new ResizeObserver(fit);
  sizes.observe(stage);
  return () => sizes.disconnect();
}

/** @param {State} state */
export const elapsed = ({ time, duration }) => `${clock(time)} / ${clock(duration)}`;

/** @param {number} time */
function seek(time) {
  slider.value = String(time);
  wanted = slider.valueAsNumber;
  send("player:seek", { time: wanted });
}

/** @param {number} by */
function step(by) {
  wanted = Number.NaN;
  send("player:step", { by });
}

/**
 * @param {{key: string, shiftKey: boolean}} event
 * @returns {boolean} Whether the key is one of the player's.
 */
function press({ key, shiftKey }) {
  const distance = shiftKey ? LEAP_MS : NUDGE_MS;
  const action = new Map([
    [" ", () => toggle.click()],
    ["k", () => toggle.click()],
    [",", () => step(-1)],
    [".", () => step(1)],
    ["ArrowLeft", () => seek(slider.valueAsNumber - distance)],
    ["ArrowRight", () => seek(slider.valueAsNumber + distance)],
    ["Home", () => seek(0)],
    ["End", () => seek(Number(slider.max))],
  ]).get(key);
  action?.();
  return Boolean(action);
}

toggle.onclick = () => send("player:play", { playing: !playing });
on("click", "#player [data-step]", ({ dataset }) => step(Number(dataset.step)));
slider.oninput = () => seek(slider.valueAsNumber);
slider.onpointerdown = () => {
  dragging = true;
};
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => {
    dragging = false;
  });
}
document.addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (bar.hidden || event.altKey || event.ctrlKey || event.metaKey || (isTaken(event) && target !== slider)) return;
  // Elsewhere, Space presses a button and the arrows scroll or choose a tab.
  const ours = target === document.body || target === slider || (bar.contains(target) && event.key !== " ");
  if ((ours || /^[k,.]$/.test(event.key)) && press(event)) event.preventDefault();
});
