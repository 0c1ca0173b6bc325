// How the comment box looks, and where it stands.
import { frame, onScreen } from "./bridge.js";
import { one } from "./dom.js";
import { t } from "./texts.js";

const GAP = 12;

/** @param {number} time Milliseconds. */
export const clock = (time) =>
  `${Math.floor(time / 60_000)}:${(Math.floor((time % 60_000) / 10) / 100).toFixed(2).padStart(5, "0")}`;

/**
 * @param {HTMLFormElement} form
 * @param {import("./draft.js").Anchor & import("../../capture-js/rewind/protocol.js").Still} anchor
 */
export function describeTarget(form, anchor) {
  const { kind, moment, elements } = anchor;
  const parts = [nameOf(anchor)];
  // On a paused frame the chip says all that the click resolved to.
  if (moment && kind === "element" && elements.length === 1) {
    const [{ selector, role, text }] = elements;
    // A long selector would push the rest out of sight.
    parts.splice(
      0,
      1,
      selector && selector.length <= 48 ? selector : parts[0],
      role ?? "",
      text ? `“${String(text).slice(0, 60)}”` : "",
    );
  }
  if (moment && moment.source !== "rewind") parts.unshift(clock(moment.time));
  const target = one("[data-target]", form);
  target.textContent = parts.filter(Boolean).join(" · ");
  target.toggleAttribute("data-moment", Boolean(moment));
}

/** @param {import("./draft.js").Anchor} anchor */
function nameOf({ kind, bounds, elements, text }) {
  if (kind === "region") return t("region", { width: Math.round(bounds.width), height: Math.round(bounds.height) });
  if (text) return `“${text.quote.slice(0, 200)}”`;
  if (!elements.length) return t("playerPoint", { x: bounds.x, y: bounds.y });
  const [{ label }] = elements;
  return elements.length > 1 ? t("moreElements", { label, count: elements.length - 1 }) : label;
}

/**
 * @param {HTMLFormElement} form
 * @param {import("./draft.js").Draft} draft
 */
export function describePicture(form, { anchor, picture, drawing }) {
  const figure = one("[data-picture]", form);
  const image = /** @type {HTMLImageElement} */ (one("img", figure));
  URL.revokeObjectURL(image.src);
  if (picture) image.src = URL.createObjectURL(picture);
  image.hidden = !picture;
  figure.toggleAttribute("data-drawing", Boolean(drawing));
  const missing = anchor.undrawn?.map(({ label }) => label).join(", ");
  const failure = anchor.kind === "region" ? "regionFailed" : "noPicture";
  one("p", figure).textContent = picture
    ? missing
      ? t("undrawn", { parts: missing })
      : ""
    : t(drawing ? "drawing" : failure);
}

/**
 * Puts the box below, above, right or left of a target, wherever it fits first. On a phone it is a sheet instead.
 * @param {HTMLFormElement} form
 * @param {import("../../capture-js/protocol.js").Rect} bounds
 */
export function placeBeside(form, bounds) {
  const area = one("#stage").getBoundingClientRect();
  const target = frame ? onScreen(bounds) : area;
  const { offsetWidth: width, offsetHeight: height } = form;
  /** @type {(value: number, least: number, most: number) => number} */
  const clamp = (value, least, most) => Math.max(least + GAP, Math.min(value, most - GAP));
  /** @type {(place: number[]) => number[]} */
  const inside = ([x, y]) => [clamp(x, area.left, area.right - width), clamp(y, area.top, area.bottom - height)];
  const places = [
    [target.left, target.bottom + GAP],
    [target.left, target.top - GAP - height],
    [target.right + GAP, target.top],
    [target.left - GAP - width, target.top],
  ].map(inside);
  const clear = places.find(
    ([x, y]) => x >= target.right || y >= target.bottom || x + width <= target.left || y + height <= target.top,
  );
  const [x, y] = clear ?? inside([area.right, area.bottom]);
  form.style.setProperty("--x", `${Math.round(x)}px`);
  form.style.setProperty("--y", `${Math.round(y)}px`);
}
