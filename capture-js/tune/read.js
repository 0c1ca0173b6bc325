// Makes a picked element's controls from its computed styles.
import { borderColorOf, SIDES } from "../dom/border.js";
import { styleOf } from "../dom/tree.js";
import { endTransitions } from "./rule.js";
import { round, Tokens } from "./tokens.js";

/** @import {Control} from "./protocol.js" */

/**
 * @param {Element} element
 * @returns {Control[]}
 */
export function controlsOf(element) {
  // The picker holds :hover and :focus with attributes. The baseline is the element at rest.
  const held = element.getAttributeNames().filter((name) => /^data-proofpin-(hover|focus)/.test(name));
  for (const name of held) element.removeAttribute(name);
  endTransitions(element);
  const style = styleOf(element);
  const tokens = new Tokens(element);
  /** @param {string} property */
  const css = (property) => style.getPropertyValue(property);

  /**
   * @param {string} property
   * @param {{min?: number, max: number, step?: number, unit?: string, otherwise?: number}} range It grows to hold the value.
   * @returns {Control}
   */
  function number(property, { min = 0, max, step = 1, unit = "px", otherwise = 0 }) {
    const read = Number.parseFloat(css(property));
    // A pill's radius can be written as infinity.
    const value = round(Math.min(Number.isNaN(read) ? otherwise : read, 1e5));
    // Unlike the resolved value, this still says `auto` or `50%`.
    const written = String(element.computedStyleMap?.().get(property) ?? "") || css(property);
    return tokens.offer({
      ...{ id: property, property, type: "number", step, unit, value: String(value) },
      ...{ min: Math.min(min, Math.floor(value)), max: Math.max(max, Math.ceil(value)) },
      was: written === value + unit ? undefined : written,
    });
  }

  /** One control where the sides agree, so that the result reads like the app's own rule. @param {string} box */
  function sides(box) {
    const [top, right, bottom, left] = SIDES.map((side) => css(`${box}-${side}`));
    if (top !== bottom || left !== right) return SIDES.map((side) => `${box}-${side}`);
    return top === left ? [box] : [`${box}-block`, `${box}-inline`];
  }

  /**
   * @param {string} property
   * @param {string[]} options
   * @returns {Control}
   */
  function choice(property, options) {
    const value = css(property);
    return { id: property, property, type: "choice", value, options: [...new Set([...options, value])].sort() };
  }

  /** @param {string} property @param {string} [from] */
  const color = (property, from = property) =>
    tokens.offer({ id: property, property, type: "color", value: tokens.hexOf(css(from)) ?? "#00000000" });

  /** @param {"width" | "height"} property */
  const size = (property) =>
    number(property, { max: Math.max(200, 2 * Math.ceil(Number.parseFloat(css(property)) || 0)) });

  const fontSize = Number.parseFloat(style.fontSize);
  const inline = style.display === "inline" && style.width === "auto";
  const borderColor = borderColorOf(style);
  try {
    return [
      ...sides("padding").map((property) => number(property, { max: 96 })),
      ...sides("margin").map((property) => number(property, { min: -32, max: 96 })),
      ...(/flex|grid/.test(style.display) ? [number("gap", { max: 96 })] : []),
      ...(inline ? [] : [size("width"), size("height")]),
      number("font-size", { min: 8, max: Math.max(72, 2 * Math.ceil(fontSize)) }),
      number("font-weight", { min: 100, max: 900, step: 50, unit: "" }),
      number("line-height", {
        min: 8,
        max: Math.max(72, 3 * Math.ceil(fontSize)),
        otherwise: Math.round(1.2 * fontSize),
      }),
      number("letter-spacing", { min: -3, max: 8, step: 0.1 }),
      ...(inline ? [] : [choice("text-align", ["start", "center", "end"])]),
      number("border-radius", /^[\d.]+%/.test(style.borderRadius) ? { max: 50, unit: "%" } : { max: 48 }),
      color("color"),
      color("background-color"),
      ...(borderColor ? [color("border-color", borderColor)] : []),
    ];
  } finally {
    tokens.end();
    for (const name of held) element.setAttribute(name, "");
  }
}
