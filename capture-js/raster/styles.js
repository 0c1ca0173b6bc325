// Styles the copy: with the page's own rules where they can do it, and with computed values where they cannot.

import { drivenBy } from "../dom/animation.js";
import { CSS_URL, embedImages } from "./assets.js";
import { SVG, styleOf, valuesOf } from "./dom.js";
import { Selectors } from "./selectors.js";
import { readRules, styleRules } from "./sheets.js";
import { collapsedMargin, followQuirks } from "./sizes.js";
import { fixViewportUnits } from "./support.js";

/**
 * @import {Copy, Plan} from "./copy.js"
 * @import {Job} from "./job.js"
 * @import {Rules, StyleRule} from "./sheets.js"
 */

/** @param {Job} job @param {Plan} plan @param {Rules} sheets */
export function keepRules(job, plan, sheets) {
  const selectors = new Selectors(plan.copies.values());
  /** @type {StyleRule[]} */
  const kept = [];
  let css = "";
  let counts = false;
  for (const rule of sheets.rules) {
    if (typeof rule === "string") css += rule.startsWith("@scope") ? selectors.rewrite(rule) : rule;
    if (typeof rule === "string" || !selectors.mayMatch(rule)) continue;
    kept.push(rule);
    rule.declared ??= declaredIn(rule.source.style);
    let { text, lost, counter } = rule.declared;
    if (lost.length || counter || text.includes("url(")) {
      const users = selectors.matching(rule.selector);
      const pseudos = rule.selector.match(/::(before|after)/g) ?? [];
      for (const copy of users) for (const pseudo of ["", ...pseudos]) pin(copy, pseudo, lost);
      if (users.some(({ element }) => plan.needed.has(element) || job.isNear(element))) {
        text = embedImages(job, text, rule.base);
        counts ||= counter;
      } else if (!rule.selector.includes(":scope")) text = text.replace(CSS_URL, "none");
    }
    css += `${selectors.rewrite(rule.selector)}{${fixViewportUnits(job, text)}}`;
  }
  return { css, kept, counts };
}

/** @param {CSSStyleDeclaration} style */
const declaredIn = ({ cssText: text }) => ({ text, lost: lostIn(text), counter: /counters?\(/.test(text) });

/** A shorthand with var() is written without its values once one of its parts is overridden. @param {string} css */
export const lostIn = (css) => css.match(/(?<=^| )[a-z][\w-]*(?=: (?: ?!important)?;)/g) ?? [];

/** Gives a copy the present values of some properties. @param {Copy} copy @param {string} pseudo @param {string[]} names */
export function pin(copy, pseudo, names) {
  if (!names.length) return;
  if (!pseudo) copy.pins = { ...valuesOf(copy.style, names), ...copy.pins };
  else copy.pseudos[pseudo] = { ...copy.pseudos[pseudo], ...valuesOf(styleOf(copy.element, pseudo), names) };
}

/** @param {Job} job @param {Plan} plan */
export function freezeAnimations({ page }, { copies, shadowRoots }) {
  for (const animation of [page, ...shadowRoots].flatMap((scope) => scope.getAnimations())) {
    const effect = /** @type {KeyframeEffect} */ (animation.effect);
    const copy = effect.target && copies.get(effect.target);
    if (!copy) continue;
    const names = drivenBy([animation]).filter((name) => !/^(offset|computed-offset|easing|composite)$/.test(name));
    // Browsers leave custom properties out of the keyframes of CSS animations, so take what those usually drive.
    pin(copy, effect.pseudoElement ?? "", names.length ? names : ["background-image", "transform", "opacity"]);
  }
}

// What the browser's own rules give a dialog, a frame or a field, and their stand-ins lack.
const BOX =
  /^(display|position|top|right|bottom|left|(max-)?(width|height)|overflow-[xy]|color|background-color|object-fit|box-sizing|(margin|padding)-(top|right|bottom|left)|border-(top|right|bottom|left)-(width|style|color))$/;
const IDLE = /^(--|animation|transition|view-t|scroll-(snap|margin|padding)|app-region|(inline|block)-size|all$)/;

/** @param {CSSStyleDeclaration} style */
export const allProperties = (style) =>
  [...style].filter((name) => !IDLE.test(name)).concat("counter-reset", "counter-increment", "counter-set");

/**
 * Gives computed values to the copies that need them. Only properties that some rule sets can differ from the default.
 * @param {Job} job
 * @param {Plan} plan
 * @param {StyleRule[]} kept
 */
export function copyComputedStyles(job, { root, copies, shadowRoots }, kept) {
  const computed = [...copies.values()].filter((copy) => copy.computed);
  if (!computed.length) return;
  const all = allProperties(root.style);
  const names = new Set(all.filter((name) => root.computed || BOX.test(name)));
  /** @param {Iterable<string>} declared */
  const learn = (declared) => {
    for (const name of declared) if (!IDLE.test(name)) names.add(name);
  };
  for (const rule of kept) learn(rule.source.style);
  for (const { element } of copies.values()) {
    if (element.hasAttribute("style")) learn(/** @type {HTMLElement} */ (element).style ?? []);
  }
  // Components of one kind have the same rules.
  for (const scope of new Map(
    shadowRoots.map((each) => [each.host.localName.includes("-") ? each.host.localName : each, each]),
  ).values()) {
    const sheets = readRules(job, scope);
    if (sheets.unread.length) learn(all);
    for (const rule of styleRules(sheets)) learn(rule.source.style);
  }
  for (const copy of computed) copyComputedStyle(copy, [...names]);
}

/** @param {Copy} copy @param {string[]} names */
function copyComputedStyle(copy, names) {
  const { element, style, pins } = copy;
  if (element.namespaceURI === SVG) {
    // What <use> draws inherits from the <use>, and geometry is in the attributes.
    if (element.closest("symbol,defs")) return;
    pin(
      copy,
      "",
      names.filter(
        (name) =>
          copy.tag === "svg" ||
          !(BOX.test(name) || style.getPropertyValue(name) === "none") ||
          /^(display|fill|stroke|color)$/.test(name),
      ),
    );
    return;
  }
  if (style.display === "none") return pin(copy, "", ["display"]);
  if (style.display === "block" && !copy.hollow) pins["margin-bottom"] = collapsedMargin(element, "bottom");
  if (element.ownerDocument.compatMode === "BackCompat") followQuirks(copy);
  // A field loses its native look as soon as it is given a border or a background, even its own.
  const native =
    copy.tag === element.localName &&
    style.appearance !== "none" &&
    /[nt]set|118, 118, 118/.test(style.borderTop) &&
    /^rgba?\((239|255|107|59), \1, \1/.test(style.backgroundColor);
  pin(copy, "", native ? names.filter((name) => !/^(border|background)/.test(name)) : names);
  for (const pseudo of ["::before", "::after"]) {
    if (!/^(none|normal)$/.test(styleOf(element, pseudo).content)) pin(copy, pseudo, ["content", ...names]);
  }
  if (element.hasAttribute("placeholder")) pin(copy, "::placeholder", ["color", "opacity", "font"]);
  if (style.display === "list-item") pin(copy, "::marker", ["color", "content", "font"]);
}
