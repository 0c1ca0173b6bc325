// Reads from the events where the person was at a moment, and the last things that they did.
import { withoutSecrets } from "../context/secrets.js";
import { labelOf } from "../context/selector.js";
import { shorten, squeeze } from "../dom/text.js";
import { countAt, eachNode, isMutation, SOURCE } from "./events.js";
import { EVENT, TAGS } from "./protocol.js";

/**
 * @typedef {import("./events.js").Recorded} Recorded
 * @typedef {import("./protocol.js").Gesture} Gesture
 */

const MOST_ACTIONS = 6;
/** @type {Record<number, Gesture["kind"] | undefined>} By rrweb's type of mouse interaction. */
const CLICKS = { 2: "click", 3: "right-click", 4: "double-click" };
const CONTROL = /^(a|button|summary|label|option)$/;

/** @param {string} address */
function routeOf(address) {
  const url = URL.parse(address);
  return url?.pathname.startsWith("/") ? url.pathname + url.search + url.hash : "/";
}

/** @param {Recorded} event @returns {Gesture["kind"] | undefined} */
function kindOf({ type, data }) {
  if (type !== EVENT.change) return;
  if (data.source === SOURCE.mouse) return CLICKS[data.type];
  if (data.source === SOURCE.scroll) return "scroll";
  if (data.source === SOURCE.input && data.userTriggered !== false) return "edit";
}

/**
 * @param {Recorded[]} all
 * @param {number} at A timestamp.
 * @returns {{address: string, route: string, actions: Gesture[]}}
 */
export function storyAt(all, at) {
  const events = all.slice(0, countAt(all, at));
  /** @type {{index: number, kind: Gesture["kind"], id?: number, route?: string}[]} */
  const done = [];
  let address = "";
  events.forEach((event, index) => {
    const { data } = event;
    const now = event.type === EVENT.meta ? data.href : data.tag === TAGS.route && data.payload;
    const kind = kindOf(event);
    if (typeof now === "string" && now !== address) {
      // Where a recording begins is not something that the person did.
      if (address) done.push({ index, kind: "open", route: routeOf(now) });
      address = now;
    } else if (kind) {
      const last = done.at(-1);
      if (kind !== "click" && last?.kind === kind && last.id === data.id) done.pop();
      done.push({ index, kind, id: data.id });
    }
  });

  const recent = done.slice(-MOST_ACTIONS);
  const nodes = new Nodes();
  let read = events.findLastIndex(({ type }, index) => type === EVENT.snapshot && index <= recent[0]?.index);
  const actions = recent.map(({ index, kind, id, route }) => {
    while (read < index) nodes.follow(events[read++]);
    const named = route ? { target: route.slice(0, 400) } : nodes.name(id, kind.endsWith("click"));
    return { kind, ...named, before: at - events[index].timestamp };
  });
  return { address: address.slice(0, 2000), route: routeOf(address), actions };
}

/** The recorded nodes as they were at some event. What was clicked has often gone by the moment itself. */
class Nodes {
  /** @type {Map<number | undefined, {id: number, parentID?: number, tag?: string, attributes: any, text: string}>} */
  #nodes = new Map();

  /** @param {Recorded} event */
  follow(event) {
    const nodes = this.#nodes;
    const { removes = [], texts = [], attributes = [] } = isMutation(event) ? event.data : {};
    if (event.type === EVENT.snapshot) nodes.clear();
    for (const { id } of removes) nodes.delete(id);
    eachNode(event, ({ id, tagName, attributes, textContent }, parentID) =>
      nodes.set(id, { id, parentID, tag: tagName, attributes: { ...attributes }, text: textContent ?? "" }),
    );
    for (const { id, value } of texts) Object.assign(nodes.get(id) ?? {}, { text: value ?? "" });
    for (const change of attributes) Object.assign(nodes.get(change.id)?.attributes ?? {}, change.attributes);
  }

  /** @param {number | undefined} id */
  #lineage(id) {
    const line = new Set();
    for (let node = this.#nodes.get(id); node && !line.has(node); node = this.#nodes.get(node.parentID)) line.add(node);
    return [...line];
  }

  /**
   * @param {number | undefined} id
   * @param {boolean} clicked
   */
  name(id, clicked) {
    const line = this.#lineage(id);
    const node = (clicked && line.find(({ tag }) => CONTROL.test(tag))) || line[0];
    if (!/^[a-z][\w-]*$/i.test(node?.tag ?? "")) return { target: "the page" };
    // An element of a document with no window loads nothing.
    const element = document.implementation.createHTMLDocument().createElement(node.tag);
    for (const [name, value] of Object.entries(node.attributes)) {
      if (/^(id|class|data-[\w-]+)$/.test(name) && typeof value === "string") element.setAttribute(name, value);
    }
    const inside = clicked && node.tag !== "textarea" && !/^(html|body)$/.test(node.tag) ? this.#textIn(node) : "";
    const text = String(node.attributes["aria-label"] ?? (inside || node.attributes.placeholder) ?? "");
    return { target: labelOf(element), text: shorten(withoutSecrets(squeeze(text)), 60) || undefined };
  }

  /** @param {unknown} holder */
  #textIn(holder) {
    const texts = [...this.#nodes.values()].filter(({ id, text }) => {
      const line = text ? this.#lineage(id) : [];
      return line.includes(holder) && !/^(style|script|textarea)$/.test(line[1]?.tag);
    });
    return texts.map(({ text }) => text).join("");
  }
}
