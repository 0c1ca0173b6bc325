// Carries over how far boxes are scrolled, and their scrollbars.
import { boxOf, declare, SVG, styleOf } from "./dom.js";
import { isUnscaled, scrollbarSize, sitsInFlow } from "./sizes.js";
import { GECKO } from "./support.js";

/** @import {Copy} from "./copy.js" */

/**
 * Scripts cannot scroll an image, but scroll snapping does. The snap area is exactly what shows now.
 * @param {Copy} copy
 * @returns {boolean} Whether it is scrolled.
 */
export function copyScroll(copy) {
  const { element, style, pins } = copy;
  if (!copy.children.length || element.namespaceURI === SVG || style.overflow === "visible") return false;
  const { scrollTop, scrollLeft } = element;
  if ((!scrollTop && !scrollLeft) || element === element.ownerDocument.scrollingElement) return false;
  Object.assign(pins, { "scroll-snap-type": "both mandatory", "scroll-padding": 0, "scroll-behavior": "auto" });
  const snap = { "scroll-snap-align": "start" };
  // Making the box positioned would capture descendants that escape it, so a child is used where there is one.
  const child =
    style.position === "static" &&
    isUnscaled(element) &&
    copy.children.find((each) => typeof each !== "string" && !each.hollow && sitsInFlow(each.element));
  if (child && typeof child !== "string") {
    const outer = boxOf(element);
    const inner = boxOf(child.element);
    const top = inner.top - outer.top - parseFloat(style.borderTopWidth);
    const left = inner.left - outer.left - element.clientLeft;
    const margins = [top, element.clientWidth - left - inner.width, element.clientHeight - top - inner.height, left];
    Object.assign(child.pins, snap, { "scroll-margin": `${margins.join("px ")}px` });
  } else {
    if (style.position === "static") Object.assign(pins, { position: "relative", inset: "auto", "z-index": "auto" });
    const area = {
      all: "initial",
      position: "absolute",
      top: scrollTop,
      left: scrollLeft,
      width: "100%",
      height: "100%",
    };
    copy.markup = `<x-box style="${declare({ ...area, ...snap })}"/>`;
  }
  return true;
}

/**
 * An image has scrollbars of its own idea: they ignore the screen's density, and may take room where the page's float.
 * @param {Copy} copy
 * @param {number} zoom
 */
export function copyScrollbars(copy, zoom) {
  const { element, style, pins, pseudos } = copy;
  if (!/auto|scroll/.test(style.overflow) || element.namespaceURI === SVG || pins.overflow === "visible") return;
  const [width, height] = [scrollbarSize(copy, "width"), scrollbarSize(copy, "height")];
  if (!width && !height) pins["scrollbar-width"] = "none";
  else if (GECKO) leaveRoom(copy, width, height);
  else if (zoom !== 1) {
    const plain = style.scrollbarWidth + style.scrollbarColor === "autoauto";
    if (plain && styleOf(element, "::-webkit-scrollbar").width !== "auto") return;
    const [thumb, track] = style.scrollbarColor.match(/\w+\([^)]*\)/g) ?? ["#8b8b8b", "light-dark(#fcfcfc,#2c2c2c)"];
    const size = Math.max(width, height);
    pins["scrollbar-width"] = pins["scrollbar-color"] = "auto";
    pseudos["::-webkit-scrollbar"] = { width: size, height: size, background: track };
    pseudos["::-webkit-scrollbar-corner"] = { background: track };
    pseudos["::-webkit-scrollbar-track"] = { margin: size * 1.2 };
    pseudos["::-webkit-scrollbar-thumb"] = {
      background: `${thumb} padding-box`,
      border: `${size / 5}px solid transparent`,
      "border-radius": size,
      "min-height": size * 1.6,
    };
  }
}

/** Firefox draws no scrollbars in an image, so a clear border takes their room. @param {Copy} copy @param {number} width @param {number} height */
function leaveRoom(copy, width, height) {
  const { style, pins } = copy;
  const { offsetWidth, offsetHeight } = /** @type {HTMLElement} */ (copy.element);
  if (style.border) pins["border-width"] = style.borderTopWidth;
  // One outline can redraw the box's own border only if that is the same all round. Otherwise padding has to do.
  const part = style.border ? "border-@-width" : "padding-@";
  for (const [side, room] of Object.entries({ "inline-end": width, bottom: height })) {
    const name = part.replace("@", side);
    pins[name] = parseFloat(style.getPropertyValue(name)) + room;
  }
  Object.assign(pins, {
    "box-sizing": "border-box",
    "min-width": offsetWidth,
    "max-width": offsetWidth,
    "min-height": offsetHeight,
    "max-height": offsetHeight,
  });
  if (!style.border) return;
  Object.assign(pins, {
    "border-style": "solid",
    "border-color": "transparent",
    outline: style.border,
    "outline-offset": `-${style.borderTopWidth}`,
  });
}
