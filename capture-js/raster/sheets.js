// Reads the rules that apply now. Scripts edit sheets without notice, so a page that is in use is read anew each time.

import { sleep } from "../dom/wait.js";
import { CSS_URL, refetch, resolve } from "./assets.js";
import { owners } from "./selectors.js";

/**
 * @import {Job} from "./job.js"
 * @typedef {object} StyleRule The last two are filled in as they are needed, and serve every picture made with it.
 * @property {string} selector
 * @property {{style: CSSStyleDeclaration}} source
 * @property {string} base
 * @property {string} [firstClass]
 * @property {{text: string, lost: string[], counter: boolean}} [declared]
 *
 * @typedef {object} Rules
 * @property {(StyleRule | string)[]} rules In order, between the at-rule text that wraps them.
 * @property {{style: CSSStyleDeclaration, base: string}[]} fonts
 * @property {CSSStyleSheet[]} unread The sheets that scripts may not read.
 * @property {boolean} [reused] Whether they serve for many pictures, so that it pays to learn more of them.
 * @property {() => Iterable<Element>} [movers] Finds what they may draw away from its place.
 */

const { STYLE_RULE } = CSSRule;

/** Sheets of other origins, read again with CORS. Null if that is refused. @type {WeakMap<CSSStyleSheet, CSSStyleSheet[] | null>} */
const foreign = new WeakMap();

/** @type {{sizes?: string, rules?: Rules} | undefined} */
let kept;

/** For a page that nobody uses: from now on its rules are read again only when their number changes. */
export function keepPageRules() {
  kept = {};
}

/** @param {Job} job @returns {Promise<Rules>} */
export async function pageRules(job) {
  if (!kept || job.page !== document) return readAll(job);
  const sizes = [...document.styleSheets, ...document.adoptedStyleSheets]
    .map((sheet) => sheet.disabled || (sheet.href ?? sheet.cssRules.length))
    .join();
  if (!kept.rules || kept.sizes !== sizes) kept = { sizes, rules: { ...(await readAll(job)), reused: true } };
  return /** @type {Rules} */ (kept.rules);
}

/** @param {Job} job */
async function readAll(job) {
  const found = readRules(job, job.page);
  const untried = found.unread.filter((sheet) => !foreign.has(sheet));
  if (!untried.length) return found;
  await Promise.all(untried.map(async (sheet) => foreign.set(sheet, await download(sheet.href ?? ""))));
  return readRules(job, job.page);
}

/** @param {string} url @param {string[]} [importers] @returns {Promise<CSSStyleSheet[] | null>} */
async function download(url, importers = []) {
  let blocked = false;
  const noteBlock = () => {
    blocked = true;
  };
  addEventListener("securitypolicyviolation", noteBlock);
  try {
    const response = await refetch(url);
    const text = response.ok ? await response.text() : "";
    const imports = [...text.matchAll(/@import\s*(?:url\(\s*)?["']?([^"')\s]+)/g)].map((match) =>
      resolve(match[1], url),
    );
    const fresh = imports.filter((address) => !importers.includes(address));
    const imported = await Promise.all(fresh.map((address) => download(address, [...importers, url])));
    const sheet = new CSSStyleSheet();
    // A constructed sheet has no address of its own to resolve URLs against.
    const absolute = text.replace(CSS_URL, (whole, double, single, bare) => {
      const address = double ?? single ?? bare;
      return /^(data:|#)/.test(address) ? whole : `url("${resolve(address, response.url)}")`;
    });
    sheet.replaceSync(absolute);
    return imported.includes(null) ? null : [...imported.flatMap((sheets) => sheets ?? []), sheet];
  } catch {
    // A sheet that cannot be reached at all, as when working offline, did not style the page either.
    const reachable = await refetch(url, "no-cors").then(Boolean, (error) => error.name === "TimeoutError");
    await sleep();
    return reachable || blocked ? null : [];
  } finally {
    removeEventListener("securitypolicyviolation", noteBlock);
  }
}

/** @param {Pick<Job, "view" | "page">} job @param {Document | ShadowRoot} scope @returns {Rules} */
export function readRules({ view, page }, scope) {
  /** @type {Rules} */
  const found = { rules: [], fonts: [], unread: [] };
  const { rules } = found;
  const answers = new Map([["", true]]);

  /** @param {MediaList} media */
  function applies({ mediaText }) {
    if (!answers.has(mediaText)) answers.set(mediaText, view.matchMedia(mediaText).matches);
    return answers.get(mediaText);
  }

  /** @param {CSSStyleSheet} sheet */
  function readSheet(sheet) {
    if (sheet.disabled || !applies(sheet.media)) return;
    const base = sheet.href ?? page.baseURI;
    let list;
    try {
      list = sheet.cssRules;
    } catch {
      if (!foreign.get(sheet)?.map(readSheet)) found.unread.push(sheet);
      return;
    }
    readList(list, base, "");
  }

  /** @param {CSSRuleList} list @param {string} base @param {string} parent The selector of an enclosing style rule. */
  function readList(list, base, parent) {
    for (let index = 0, { length } = list; index < length; index++) {
      const rule = /** @type {any} */ (list[index]);
      if (rule.type === STYLE_RULE) {
        const selector = parent ? rule.selectorText.replace(/(?<!\\)&/g, () => `:is(${parent})`) : rule.selectorText;
        rules.push({ selector, source: rule, base });
        if (rule.cssRules?.length) readList(rule.cssRules, base, selector);
      } else readAtRule(rule, base, parent);
    }
  }

  /** @param {any} rule @param {string} base @param {string} parent */
  function readAtRule(rule, base, parent) {
    // Classes differ between windows, but their names do not.
    const kind = rule.constructor.name.replace(/^CSS|Rule$/g, "");
    if (kind === "Media" || kind === "Supports") {
      if (rule.media ? applies(rule.media) : CSS.supports(rule.conditionText)) readList(rule.cssRules, base, parent);
    } else if (kind === "Import") {
      if (!rule.styleSheet || !applies(rule.media)) return;
      const layered = typeof rule.layerName === "string";
      if (layered) rules.push(`@layer ${rule.layerName}{`);
      readSheet(rule.styleSheet);
      if (layered) rules.push("}");
    } else if (/^(LayerBlock|Container|Scope)$/.test(kind)) {
      rules.push(kind === "LayerBlock" ? `@layer ${rule.name}{` : `${rule.cssText.split("{", 1)[0]}{`);
      readList(rule.cssRules, base, parent);
      rules.push("}");
    } else if (kind === "NestedDeclarations") rules.push({ selector: parent || ":scope", source: rule, base });
    else if (kind === "FontFace") found.fonts.push({ style: rule.style, base });
    // Without keyframes nothing moves, and the copy is given the present values.
    else if (!/^(Keyframes|StartingStyle|Page|Namespace|ViewTransition)$/.test(kind)) rules.push(rule.cssText);
  }

  for (const sheet of [...scope.styleSheets, ...scope.adoptedStyleSheets]) readSheet(sheet);
  return found;
}

/** @param {Rules} sheets */
export const styleRules = ({ rules }) => rules.filter((rule) => typeof rule !== "string");

/** A selector for the elements of all rules that pass a test. @param {Rules} sheets @param {(style: CSSStyleDeclaration) => unknown} test */
export function selectorFor(sheets, test) {
  const passing = styleRules(sheets).filter((rule) => test(rule.source.style));
  return `:is(${passing.map((rule) => owners(rule.selector))})`;
}
