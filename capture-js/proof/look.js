// Reads how a target is drawn. The server compares two looks.
import { isSecretField, shownValue } from "../context/secrets.js";
import { labelOf } from "../context/selector.js";
import { drivenBy } from "../dom/animation.js";
import { boundsOf, grow, outOfFrames, overlap } from "../dom/geometry.js";
import { squeeze, textNodes } from "../dom/text.js";
import { childrenOf, innerRoot, rootOf, viewOf } from "../dom/tree.js";
import { seenIn } from "../raster/early.js";
import { digest } from "./digest.js";
import { abridged, backdropOf, RESTLESS, traitsOf } from "./traits.js";

/**
 * @import {Rect} from "../protocol.js"
 * @import {Look, Node} from "./protocol.js"
 * @typedef {{element?: Element, shallow?: boolean}} Part
 */

// Past the first number nodes go into one hash, and past the second only their text does.
const LISTED = 160;
const READ = 1500;
const MOST_BOXES = 100;
const AROUND = 60;

export const isDark = () => matchMedia("(prefers-color-scheme: dark)").matches;

/**
 * @param {Part[]} parts
 * @param {Rect} bounds
 * @param {{region?: boolean, ticking?: Set<Element>}} [options] `ticking` holds elements whose text changes by itself.
 * @returns {Look}
 */
export function lookOf(parts, bounds, { region, ticking = new Set() } = {}) {
  const roots = new Set(parts.flatMap(({ element }) => (element ? rootOf(element) : [])));
  const running = [...roots.add(document)]
    .flatMap((root) => root.getAnimations())
    .filter(({ playState }) => playState === "running");
  const animations = Map.groupBy(running, ({ effect }) => /** @type {KeyframeEffect} */ (effect).target);
  const restless = [...animations.keys(), ...ticking].flatMap((element) => (element ? sweepOf(element) : []));
  /** @type {Map<string, number>} */
  const styles = new Map();
  /** @type {Rect[]} */
  const media = [];
  let rest = "";
  const only = parts.length === 1 ? parts[0].element : undefined;

  /** @param {Part} part */
  function nodesOf({ element: top, shallow }) {
    /** @type {Node[]} */
    const nodes = [];
    if (!top) return nodes;
    const origin = boundsOf(top, document);
    // Text that changes by itself pushes its neighbours about.
    const ticks = [...ticking].some((element) => top.contains(element));
    let count = 0;

    /** @param {Omit<Node, "style">} node @param {Record<string, string>} traits @param {string[]} driven */
    const add = (node, traits, driven) => {
      for (const name in traits) if (driven.some((each) => each.startsWith(name))) traits[name] = RESTLESS;
      const key = JSON.stringify(traits);
      if (++count > LISTED / Math.sqrt(parts.length) || styles.size >= 3 * LISTED)
        rest = digest(rest + node.text + key);
      else nodes.push({ ...node, style: styles.get(key) ?? styles.set(key, styles.size).size - 1 });
    };

    /** @param {Element} element @param {boolean} moves */
    const visit = (element, moves) => {
      const view = viewOf(element);
      const style = view.getComputedStyle(element);
      if (style.display === "none") return;
      const driven = drivenBy(animations.get(element) ?? []);
      const still = !moves && !driven.length;
      const box = boundsOf(element, document);
      const label = labelOf(element);
      const traits = traitsOf(element, style, false);
      const backdrop = element === top && backdropOf(element);
      if (backdrop) traits["background behind"] = backdrop;
      if (element === top && style.display === "list-item")
        traits["marker color"] = view.getComputedStyle(element, "::marker").color;
      // What the person enters is not the agent's work, though a note on the field itself may be about it.
      const entered = element !== only && isFilledIn(element);
      if (entered && element.matches("[type=checkbox],[type=radio]")) traits.checked = RESTLESS;
      const own = shallow ? "" : entered ? textBeforeEntry(element) : ownText(element);
      const text = ticking.has(element) ? RESTLESS : abridged(own, 1000);
      const placed = still && !shallow && box.width + box.height > 0;
      add(
        { label, text, box: placed ? { ...box, x: box.x - origin.x, y: box.y - origin.y } : undefined },
        traits,
        driven,
      );
      if (shallow) return;
      // Another load does not have the person's scrolling.
      const scrolled = element !== document.scrollingElement && !!(element.scrollTop || element.scrollLeft);
      if (entered || scrolled || element.matches("video,iframe,embed,object,img[src*='.gif' i],progress:indeterminate"))
        restless.push(box);
      else if (element.matches("img,canvas,use") || style.backgroundImage.includes("url(")) media.push(box);
      for (const pseudo of ["::before", "::after"]) {
        const added = view.getComputedStyle(element, pseudo);
        if (/^(none|normal|)$/.test(added.content)) continue;
        const [width, height] = [added.width, added.height].map((length) => Number.parseFloat(length) || 0);
        const node = { label: label + pseudo, text: "", box: still ? { x: 0, y: 0, width, height } : undefined };
        add(node, { ...traitsOf(element, added, true), content: abridged(added.content, 300) }, driven);
      }
      for (const child of childrenOf(element)) if (count < READ) visit(child, !still || scrolled);
    };

    visit(top, ticks || [...animations.keys()].some((element) => element?.contains(top) && isCarried(element)));
    if (count >= READ && !ticks) rest = digest(rest + top.textContent);
    return nodes;
  }

  /** @param {Element} element */
  const isCarried = (element) =>
    drivenBy(animations.get(element) ?? []).some((name) => /transform|scale|rotate/.test(name));

  const listed = parts.map(nodesOf);
  const lines = parts.flatMap(({ element, shallow }) =>
    element && !shallow
      ? [...element.getClientRects()].map((rect) => outOfFrames(rect, element.ownerDocument, document))
      : [],
  );
  /** @param {Rect[]} boxes */
  const within = (boxes) => boxes.flatMap((box) => overlap(box, bounds) ?? []).slice(0, MOST_BOXES);
  return {
    device: [
      innerWidth,
      innerHeight,
      document.documentElement.clientWidth,
      devicePixelRatio,
      digest(navigator.userAgent),
    ].join(),
    dark: isDark(),
    theme: themeOf(document.documentElement),
    around: aroundOf(parts[0].element),
    filledIn: !!only && isFilledIn(only),
    bounds,
    parts: listed,
    styles: [...styles.keys()].map((key) => JSON.parse(key)),
    rest,
    areas: region ? [bounds] : within(lines),
    media: within(media),
    restless: within(restless),
  };
}

/** An app's own switch sets a class or a data attribute on the root. @param {HTMLElement} root */
const themeOf = ({ classList, dataset }) =>
  [...classList, ...Object.values(dataset)].some((word) => /^(theme-)?dark(-theme|-mode)?$/.test(word ?? ""))
    ? "dark"
    : "light";

/** The nearest words beside an element, which tell it from its twin in another tab or step. @param {Element} [element] */
export function aroundOf(element) {
  let words = "";
  for (let read = element; read?.parentElement && words.length < AROUND; read = read.parentElement) {
    for (const { data } of textNodes(read.parentElement, (inner) => inner !== read)) {
      words += data.replace(/[\s\d]/g, "");
      if (words.length > AROUND) break;
    }
  }
  return digest(words.slice(0, AROUND));
}

/** @param {Element} element */
const isFilledIn = (element) => !!seenIn(element.ownerDocument)?.filledIn.has(element);

/** @param {Element} field */
const textBeforeEntry = (field) =>
  isSecretField(field) ? "" : (seenIn(field.ownerDocument)?.filledIn.get(field) ?? RESTLESS);

/** All that an element may cover as it turns or grows. @param {Element} element */
function sweepOf(element) {
  const box = boundsOf(element, document);
  return grow(box, 2 + Math.min(24, Math.max(box.width, box.height) / 2));
}

/** @param {Element} element */
export function ownText(element) {
  if (element.matches("input,textarea,select")) return shownValue(element);
  const nodes = [...(innerRoot(element)?.childNodes ?? []), ...element.childNodes];
  // Frameworks split a sentence into nodes as they please.
  return squeeze(nodes.map((node) => (node.nodeType === 3 ? node.nodeValue : node.nodeType === 1 ? " " : "")).join(""));
}
