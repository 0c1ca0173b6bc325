// How the comment box looks, and where it stands.
import { frame, onScreen } from "./bridge.js";
import { clock } from "./clock.js";
import { clamp, one } from "./dom.js";
import { t } from "./texts.js";

const GAP = 12;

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
    if (selector && selector.length <= 48) parts[0] = selector;
    parts.push(role ?? "", text ? `“${String(text).slice(0, 60)}”` : "");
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
  const caption = one("p", figure);
  if (picture) caption.textContent = missing ? t("undrawn", { parts: missing }) : "";
  else caption.textContent = t(drawing ? "drawing" : failure);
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
  /** @type {(place: number[]) => number[]} */
  const inside = ([x, y]) => [
    clamp(x, area.left + GAP, area.right - width - GAP),
    clamp(y, area.top + GAP, area.bottom - height - GAP),
  ];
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
