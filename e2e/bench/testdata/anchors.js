// Notes random elements of a page, edits the page as agents do, and counts who finds them again.
import { finder } from "@medv/finder";
import { locate } from "../../../capture-js/anchors/locate.js";
import { locatorOf } from "../../../capture-js/anchors/locator.js";
import { Survey } from "../../../capture-js/anchors/survey.js";
import { textNodes } from "../../../capture-js/dom/text.js";

let state = 1;
function random() {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 2 ** 32;
}
const oneOf = (list) => list[Math.floor(random() * list.length)];
const word = () => oneOf("quick simple updated account overview latest team start view manage your all".split(" "));

function reword(element, share) {
  for (const node of textNodes(element)) {
    node.data = node.data.replace(/[\p{L}\p{N}]+/gu, (old) => (random() < share ? word() : old));
  }
}

/** An edit is made to the target, or to a small block around it. */
function blockAround(target) {
  let block = target;
  for (let steps = oneOf([0, 1, 2]); steps > 0; steps--) {
    const parent = block.parentElement;
    if (parent && parent !== document.body && parent.querySelectorAll("*").length < 60) block = parent;
  }
  return block;
}

/** What an inserted picture, field or icon has of its own, as inserted text has its own words. */
const CONTENT = ["src", "alt", "name", "value", "placeholder", "aria-label", "title", "d"];
let exactCopies = false;

const EDITS = {
  wrap(target) {
    const block = blockAround(target);
    const wrapper = Object.assign(document.createElement("div"), { className: `${word()}-wrapper` });
    block.replaceWith(wrapper);
    wrapper.append(block);
  },
  reorder(target) {
    const block = blockAround(target);
    oneOf([...block.parentElement.children].filter((other) => other !== block))?.[oneOf(["before", "after"])](block);
  },
  rename(target) {
    for (const name of new Set([...target.classList, ...target.parentElement.classList])) {
      for (const user of [...document.getElementsByClassName(name)]) user.classList.replace(name, `${word()}-${name}`);
    }
  },
  reword: (target) => reword(target, oneOf([0.3, 0.6, 1])),
  insert(target) {
    const block = blockAround(target);
    const sibling = block.cloneNode(true);
    for (const each of [sibling, ...sibling.querySelectorAll("*")]) {
      each.removeAttribute("id");
      if (each.getAttribute("href")?.length > 1) each.setAttribute("href", `/${word()}`);
      if (exactCopies) continue;
      for (const name of CONTENT.filter((name) => each.hasAttribute(name)))
        each.setAttribute(
          name,
          name === "d" ? `M${each.getAttribute(name).length} 0h1` : `${each.getAttribute(name)}-2`,
        );
    }
    reword(sibling, 1);
    block[oneOf(["before", "after"])](sibling);
  },
  remove: (target) => blockAround(target).remove(),
};

const isTarget = (element) =>
  element.checkVisibility() &&
  (element.matches("a,button,input,select,img,svg,li,tr,[class*=card]") ||
    [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()));

function bareSelector(element) {
  try {
    return finder(element, { timeoutMs: 200 });
  } catch {
    return ":not(*)";
  }
}

window.anchorTrials = ({ seed, rounds, copies }) => {
  exactCopies = copies;
  state = seed;
  const original = document.body.cloneNode(true);
  const trials = [];
  const wanted = [...document.body.querySelectorAll("*")].map(isTarget);
  for (let round = 0; round < rounds; round++) {
    document.body = original.cloneNode(true);
    const pool = [...document.body.querySelectorAll("*")].filter((_, index) => wanted[index]);
    const before = new Survey();
    const notes = Object.keys(EDITS).map((edit) => {
      const target = oneOf(pool);
      return { edit, target, locator: locatorOf(target, document, before), selector: bareSelector(target) };
    });
    for (const { edit, target } of notes) if (target.isConnected) EDITS[edit](target);
    const after = new Survey();
    for (const { edit, target, locator, selector } of notes) {
      const verdict = (found) => (found === target ? "found" : found ? "wrong" : "none");
      const ours = verdict(locate(document, JSON.parse(JSON.stringify(locator)), after));
      trials.push({ edit, survives: target.isConnected, ours, finder: verdict(document.querySelector(selector)) });
    }
  }
  return JSON.stringify(trials);
};
