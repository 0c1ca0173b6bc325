// Reads the traits by which an element is known. Each is worked out once, however many notes ask for it.
import { stableClasses, stableId, testIdOf } from "../context/names.js";
import { isSecretField, withoutSecrets } from "../context/secrets.js";
import { textNodes, textOf } from "../dom/text.js";
import { rootOf } from "../dom/tree.js";

const TELLING = ["href", "src", "name", "type", "for", "role", "alt", "title", "placeholder", "aria-label", "d"];
const NEARBY = 40;
export const TEXT_LENGTH = 160;

/**
 * @template {WeakKey} Key
 * @template Value
 * @param {(key: Key) => Value} work
 * @returns {(key: Key) => Value}
 */
function once(work) {
  const known = new Map();
  return (key) => (known.has(key) ? known : known.set(key, work(key))).get(key);
}

/**
 * FNV-1a. Hashes keep a locator small, and keep addresses and their secrets out of it.
 * @param {string} text
 */
export function hash(text) {
  let sum = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) sum = Math.imul(sum ^ text.charCodeAt(index), 0x1000193);
  return (sum >>> 0).toString(36);
}

/** A survey is good until the page next changes. */
export class Survey {
  text = once((/** @type {Element} */ element) => safe(textOf(element, TEXT_LENGTH)));

  attributes = once((/** @type {Element} */ element) => {
    const inner = this.text(element) ? null : element.querySelector("img,path,input");
    const choice = element.matches("option,[type=radio],[type=checkbox]") && !isSecretField(element);
    return [...TELLING, ...(choice ? ["value"] : [])].flatMap((name) => {
      const value = element.getAttribute(name) ?? inner?.getAttribute(name);
      return value ? hash(name + value.slice(0, 300).replace(/\?(t|v)=\w+$/, "")) : [];
    });
  });

  /** The id or test id, which an author gave so that the element could be found. */
  key = once((/** @type {Element} */ element) => testIdOf(element) ?? stableId(element) ?? "");

  classes = once((/** @type {Element} */ element) => [...element.classList].slice(0, 12).map(hash));

  /** Equal for elements that differ at most in their classes and where they are. */
  identity = once((/** @type {Element} */ element) =>
    hash([element.localName, this.key(element), this.text(element), this.attributes(element)].join("|")),
  );

  /** @type {(element: Element) => string[]} The names of the nearest ancestors. */
  path = once((/** @type {Element} */ { parentElement: parent }) => {
    if (!parent) return [];
    const names = [parent.localName, this.key(parent), ...stableClasses(parent).slice(0, 2)];
    return [...names.filter(Boolean).map(hash), ...this.path(parent)].slice(0, 16);
  });

  /** For each root, its runs of text and how many of them come before the start and the end of each element. */
  #order = once((/** @type {Node} */ root) => {
    /** @type {string[]} */
    const runs = [];
    /** @type {Map<Node, number[]>} */
    const spans = new Map();
    for (const node of textNodes(root)) {
      if (!node.data.trim()) continue;
      runs.push(node.data);
      for (let at = node.parentNode; at; at = at.parentNode) {
        const span = spans.get(at);
        if (span) span[1] = runs.length;
        else spans.set(at, [runs.length - 1, runs.length]);
      }
    }
    return { runs, spans };
  });

  /** The words just before and just after an element. */
  around = once((/** @type {Element} */ element) => {
    const { runs, spans } = this.#order(rootOf(element));
    let span = spans.get(element);
    for (let at = /** @type {Node | null} */ (element); !span && at; ) {
      const sibling = /** @type {Element} */ (at).previousElementSibling;
      at = sibling ?? at.parentNode;
      const edge = at && spans.get(at)?.[sibling ? 1 : 0];
      if (typeof edge === "number") span = [edge, edge];
    }
    const [start, end] = span ?? [0, 0];
    /** @param {string[]} some */
    const joined = (some) => safe(some.join(" ").replace(/\s+/g, " ").trim());
    return [
      hashedWords(joined(runs.slice(Math.max(0, start - 3), start)).slice(-NEARBY)),
      hashedWords(joined(runs.slice(end, end + 3)).slice(0, NEARBY)),
    ];
  });

  words = once((/** @type {Element} */ element) => hashedWords(this.text(element)));

  /** @type {(root: import("../dom/tree.js").Root) => Record<string, Element[] | undefined>} */
  byTag = once((root) => Object.groupBy(root.querySelectorAll("*"), (element) => element.localName));

  /** For a list of elements, those that share each identity. */
  #groups = once((/** @type {Element[]} */ elements) => Map.groupBy(elements, this.identity));

  /** For a group of twins, how many of them each ancestor holds. */
  #holders = once((/** @type {Element[]} */ twins) => {
    /** @type {Map<Element, number>} */
    const counts = new Map();
    for (const twin of twins) {
      for (let at = twin.parentElement; at; at = at.parentElement) counts.set(at, (counts.get(at) ?? 0) + 1);
    }
    return counts;
  });

  /**
   * @param {import("../dom/tree.js").Root} root
   * @param {string} tag
   * @param {string} identity
   */
  withIdentity = (root, tag, identity) => this.#groups(this.byTag(root)[tag] ?? []).get(identity) ?? [];

  /** @param {Element} element */
  twinsOf = (element) => this.withIdentity(rootOf(element), element.localName, this.identity(element));

  /** The row or card that tells an element from its twins: its largest ancestor that holds none of them. */
  row = once((/** @type {Element} */ element) => {
    const counts = this.#holders(this.twinsOf(element));
    let row = element;
    while (row.parentElement && counts.get(row.parentElement) === 1) row = row.parentElement;
    return row;
  });
}

/** @param {string} text */
const safe = (text) => (/[=@]/.test(text) ? withoutSecrets(text) : text);

/**
 * Scripts that are written without spaces are taken a character at a time.
 * @param {string} text
 */
const hashedWords = (text) =>
  (text.toLowerCase().match(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]|[\p{L}\p{N}]+|[\p{S}\p{P}]/gu) ?? [])
    .slice(0, 40)
    .map(hash);

/**
 * Returns the share of their items that two lists have in common, from 0 to 1.
 * @param {string[]} a
 * @param {string[]} b
 */
export function likeness(a, b) {
  if (!a.length && !b.length) return 1;
  const left = [...b];
  let shared = 0;
  for (const item of a) {
    const at = left.indexOf(item);
    if (at < 0) continue;
    left[at] = "";
    shared++;
  }
  return (2 * shared) / (a.length + b.length);
}
