// An image has no hover or focus, and the copy has fewer siblings than the page. So the page itself answers each
// pseudo-class, and the answer goes into the copy as an attribute.
import { matches } from "./dom.js";

/** @import {Copy} from "./copy.js" */

const NAME = /(?:\\[\da-f]{1,6} ?|\\.|[\w\u0080-\uffff-])+/.source;
const STRING = /"(?:\\.|[^"\\])*"/.source;
const TOKEN = new RegExp(`\\[(?:${STRING}|\\\\.|[^\\]])*\\]|${STRING}|(?:::?|[.#])?${NAME}|[^]`, "gi");
const isName = (/** @type {string} */ token) => /^[.#a-z]/i.test(token);

/** @param {string} token */
const plainName = (token) =>
  /^[.#]/.test(token)
    ? token.replace(/\\(?:([\da-f]{1,6}) ?|(.))/gi, (_, hex, plain) => plain ?? String.fromCodePoint(parseInt(hex, 16)))
    : token.toLowerCase();

/** @type {Map<string, string[][]>} */
const requirements = new Map();

/** For each selector of a list, the tags, classes and ids without which it cannot match. @param {string} list */
function namesIn(list) {
  let names = requirements.get(list);
  if (names) return names;
  names = [[]];
  let depth = 0;
  for (const token of list.match(TOKEN) ?? []) {
    if (token === "(") depth++;
    else if (token === ")") depth--;
    else if (depth) continue;
    else if (token === ",") names.push([]);
    else if (token === "|") names[names.length - 1].pop();
    else if (isName(token)) names[names.length - 1].push(plainName(token));
  }
  requirements.set(list, names);
  return names;
}

/** The same list, but matching the elements that own its pseudo-elements. @param {string} list */
export const owners = (list) =>
  list.replace(/(?<=^|[\s>+~])::/g, "*::").replace(/(?<!\\)::[\w-]+(\([^)]*\))?(:[\w-]+)*/g, "");

export class Selectors {
  /** @type {Map<string, Copy[]>} */
  #byName = new Map();
  /** @type {Map<string, string>} */
  #attributes = new Map();
  #asked = new Set();

  /** @param {Iterable<Copy>} copies */
  constructor(copies) {
    for (const copy of copies) {
      const { localName, id, classList } = copy.element;
      this.#index("*", copy);
      this.#index(localName.toLowerCase(), copy);
      // A form's `id` is its field of that name, if it has one.
      if (id) this.#index(`#${copy.element.getAttribute("id")}`, copy);
      for (const name of classList) this.#index(`.${name}`, copy);
    }
  }

  /** @param {string} name @param {Copy} copy */
  #index(name, copy) {
    this.#byName.get(name)?.push(copy) ?? this.#byName.set(name, [copy]);
  }

  /** @param {import("./sheets.js").StyleRule} rule */
  mayMatch(rule) {
    // Most rules of a framework start with a class that is not there, which needs no parsing to see.
    rule.firstClass ??= /^(\.[\w-]+)(?:[ .:[][^,]*)?$/.exec(rule.selector)?.[1] ?? "";
    if (rule.firstClass && !this.#byName.has(rule.firstClass)) return false;
    return namesIn(rule.selector).some((names) => names.every((name) => this.#byName.has(name)));
  }

  /** @param {string} list */
  matching(list) {
    const selector = owners(list);
    return this.#byName.get("*")?.filter(({ element }) => matches(element, selector)) ?? [];
  }

  /** Rewrites a selector list for the copy, with the same specificity. @param {string} list */
  rewrite(list) {
    if (!/:|svg/.test(list)) return list;
    const tokens = list.match(TOKEN) ?? [];
    let result = "";
    let subject = "*";
    let inPseudoElement = false;
    for (let index = 0; index < tokens.length; index++) {
      let token = tokens[index];
      if (isName(token)) subject = plainName(token);
      else if (!/^[:[]/.test(token)) subject = "*";
      if (token === ",") inPseudoElement = false;
      else if (token.startsWith("::")) inPseudoElement = true;
      // The picture's own root is an <svg> too.
      else if (token === "svg") token += ":where(:not(:root))";
      else if (token[0] === ":" && !inPseudoElement && !/^:(not|is|where|scope|-webkit-any)$/.test(token)) {
        for (let depth = 0; depth || tokens[index + 1] === "(";) {
          const inner = tokens[++index] ?? ")";
          token += inner;
          depth += inner === "(" ? 1 : inner === ")" ? -1 : 0;
        }
        const attribute = `[${this.#ask(token, subject)}]`;
        token = /^:has\(| of /.test(token) ? `:is(:where(${attribute}),:not(*)${token})` : attribute;
      }
      result += token;
    }
    return result;
  }

  /** @param {string} pseudoClass @param {string} subject Only copies with this name need an answer. */
  #ask(pseudoClass, subject) {
    const attribute = this.#attributes.get(pseudoClass) ?? `is-${this.#attributes.size}`;
    this.#attributes.set(pseudoClass, attribute);
    if (this.#asked.has(subject + pseudoClass)) return attribute;
    this.#asked.add(subject + pseudoClass);
    for (const copy of this.#byName.get(subject) ?? []) {
      if (matches(copy.element, pseudoClass)) copy.attributes[attribute] = "";
    }
    return attribute;
  }
}
