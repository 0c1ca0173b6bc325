// Finds the app's custom properties that an element can use, and those that it does.
import { hexOf } from "../dom/color.js";
import { lineage, rootOf, styleOf, viewOf } from "../dom/tree.js";
import { readRules, styleRules } from "../raster/sheets.js";

/** @import {Control} from "./protocol.js" */

const MOST_OFFERED = 100;

/** A token that is named for one kind of property is not offered for the others. */
const KINDS = [
  [/radius|round|corner/i, /radius/],
  [/leading|line-?height/i, /line-height/],
  [/tracking|letter/i, /letter-spacing/],
  [/weight/i, /font-weight/],
  [/font|text/i, /font-size/],
  [/space|spacing|gap|gutter|padding|margin/i, /padding|margin|gap|width|height(?<!line-height)/],
  [/width|height/i, /^(width|height)/],
  [/blur|shadow/i, /blur|shadow/],
];

/** @param {number} number */
export const round = (number) => Math.round(number * 100) / 100;

export class Tokens {
  #probe;
  #uses;
  /** @type {{name: string, color?: string, px?: number, plain: number}[]} */
  #all;

  /** @param {Element} element */
  constructor(element) {
    const style = styleOf(element);
    // The browser works out calc(), rem and any colour space on an element that is never shown.
    this.#probe = element.ownerDocument.createElement("div");
    this.#probe.setAttribute("data-proofpin", "");
    Object.assign(this.#probe.style, { display: "none", fontSize: style.fontSize });
    element.ownerDocument.documentElement.append(this.#probe);
    const names = new Set([...style, ...(element.computedStyleMap?.().keys() ?? [])]);
    this.#all = [...names]
      .filter((name) => /^--(?!tw-)[\w-]{1,100}$/.test(name))
      .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
      .map((name) => {
        const value = style.getPropertyValue(name).trim();
        const length = this.#computed("margin-top", value);
        const px = length?.endsWith("px") ? round(Number.parseFloat(length)) : undefined;
        return { name, color: this.hexOf(value), px, plain: Number(value || Number.NaN) };
      });
    this.#uses = usesOf(element);
  }

  /** @param {string} property @param {string} value */
  #computed(property, value) {
    if (!CSS.supports(property, value) || /^(inherit|initial|unset|revert)/.test(value)) return;
    this.#probe.style.setProperty(property, value, "important");
    return styleOf(this.#probe).getPropertyValue(property);
  }

  /** @param {string} color */
  hexOf(color) {
    return hexOf(color, (value) => this.#computed("color", value));
  }

  /**
   * Adds the tokens that fit a control, and makes the one that gives its value the baseline.
   * @param {Control} control
   * @returns {Control}
   */
  offer(control) {
    const { type, unit, property, min = 0, max = 0 } = control;
    const fitting = this.#all.flatMap(({ name, color, px, plain }) => {
      if (type === "color") return color ? [{ name, value: color }] : [];
      const number = unit === "px" ? px : unit ? undefined : plain;
      return number !== undefined && number >= min && number <= max ? [{ name, value: String(number) }] : [];
    });
    const family = property.replace(/-(block|inline|top|right|bottom|left)$|-color$/, "");
    const related = (/** @type {string} */ written) =>
      written === property || written === family || (/^(padding|margin)$/.test(family) && written.startsWith(family));
    const used = this.#uses
      .filter((use) => related(use.property))
      .map((use) => fitting.find(({ name, value }) => name === use.name && value === control.value))
      .findLast(Boolean);
    const suits = (/** @type {string} */ name) =>
      type === "color"
        ? true
        : (KINDS.find(([named]) => named.test(name))?.[1].test(property) ?? property !== "font-weight");
    const tokens = fitting.filter((token) => token !== used && suits(token.name)).slice(0, MOST_OFFERED - 1);
    if (used) tokens.unshift(used);
    if (type === "number") tokens.sort((a, b) => Number(a.value) - Number(b.value));
    return { ...control, tokens, value: used?.name ?? control.value };
  }

  end() {
    this.#probe.remove();
  }
}

/**
 * Lists each var() in the rules that match an element, and in those that it inherits its text styles from.
 * @param {Element} element
 */
function usesOf(element) {
  const where = { view: viewOf(element), page: element.ownerDocument };
  const rules = styleRules(readRules(where, rootOf(element))).filter(({ source }) =>
    source.style.cssText.includes("var("),
  );
  return lineage(element, element.ownerDocument)
    .reverse()
    .flatMap((each) => {
      const matching = rules.filter(({ selector }) => each.matches(`:is(${selector})`));
      const text = [...matching.map(({ source }) => source.style.cssText), each.getAttribute("style") ?? ""].join(";");
      return [...text.matchAll(/([\w-]+)\s*:([^;]*)/g)]
        .filter(([, property]) => each === element || /^(color|font|line-height|letter-spacing)/.test(property))
        .flatMap(([, property, value]) =>
          [...value.matchAll(/var\(\s*(--[\w-]+)/g)].map(([, name]) => ({ property, name })),
        );
    });
}
