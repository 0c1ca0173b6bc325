import { isOurs } from "../dom/tree.js";
import { boxOf, isElement, renderedChildren, styleOf, touches } from "./dom.js";
import { shadowRootOf } from "./early.js";
import { selectorFor } from "./sheets.js";

/**
 * @import {Job} from "./job.js"
 * @import {Rules} from "./sheets.js"
 */

/** How far from the region a negative margin is still looked for. */
const NEARBY = 400;

/**
 * Finds the elements that matter to the region, with their ancestors. A positioned or overflowing box can show far
 * from its parent, so the search goes through the whole page.
 * @param {Job} job
 * @param {Rules} [sheets]
 * @param {string} [also] A selector for elements that matter wherever they are.
 */
export function survey(job, sheets, also) {
  const { page, reach } = job;
  const nearby = { ...reach, y: reach.y - NEARBY, height: reach.height + 2 * NEARBY };
  const movers = sheets && !also ? findMovers(page, sheets) : undefined;
  /** @type {Set<Element>} */
  const needed = new Set();

  /**
   * @param {Element} element
   * @param {number} parentBottom
   * @param {boolean} shadowed The page's rules say nothing of what moves in a shadow tree.
   */
  function visit(element, parentBottom, shadowed) {
    const box = boxOf(element);
    const { bottom } = box;
    const boxless = !bottom && !box.width && !box.height;
    if (boxless && styleOf(element).display === "none") return false;
    let matters =
      (!boxless && touches(box, reach)) ||
      (!!also && element.matches(also)) ||
      // A float that hangs out of its parent moves what follows.
      (bottom > parentBottom + 1 && box.top < reach.y + reach.height && styleOf(element).float !== "none");
    const tag = element.localName;
    if (tag === "slot" || shadowRootOf(element)) {
      for (const child of renderedChildren(element)) if (isElement(child) && visit(child, bottom, true)) matters = true;
    } else if (tag !== "svg" || (!matters && styleOf(element).overflow === "visible")) {
      const far =
        movers && !shadowed && !matters && element.firstElementChild && !touches(box, nearby) && holdsAll(element);
      for (let child = element.firstElementChild; child; child = child.nextElementSibling) {
        if (far ? skim(child) : visit(child, bottom, shadowed)) matters = true;
      }
    }
    return matters && !isOurs(element) && !!needed.add(element);
  }

  /** Measures only what can leave a far box. @param {Element} element @returns {boolean} */
  function skim(element) {
    if (movers?.has(element) || shadowRootOf(element)) return visit(element, Infinity, false);
    let matters = false;
    for (let child = element.firstElementChild; child; child = child.nextElementSibling)
      if (skim(child)) matters = true;
    return matters && !!needed.add(element);
  }

  visit(page.documentElement, Infinity, false);
  return needed.add(page.documentElement).add(page.body);
}

/** @param {Element} element */
const holdsAll = ({ clientHeight, scrollHeight }) => clientHeight > 0 && scrollHeight <= clientHeight + 1;

/**
 * The elements that may be drawn away from their place. Nothing, where measuring them all is less work.
 * @param {Document} page
 * @param {Rules} sheets
 */
function findMovers(page, sheets) {
  if (sheets.unread.length || (!sheets.reused && sheets.rules.length > page.getElementsByTagName("*").length)) return;
  sheets.movers ??= searchFor(
    page,
    selectorFor(sheets, (style) => style.position || style.transform || style.translate || style.animationName),
    sheets.reused,
  );
  const inline = page.querySelectorAll("[style*=position],[style*=trans],dialog,[popover]");
  const animated = page.getAnimations().map(({ effect }) => /** @type {KeyframeEffect} */ (effect).target);
  return new Set([...sheets.movers(), ...inline, ...animated]);
}

/**
 * Matching a framework's rules against a whole page can take longer than drawing it.
 * @param {Document} page
 * @param {string} selector
 * @param {boolean} [often] Then the result is kept until the page is edited.
 */
function searchFor(page, selector, often) {
  /** @type {Iterable<Element> | undefined} */
  let found;
  /** @param {MutationRecord[]} edits */
  const review = (edits) => {
    if (!edits.every(isHarmless)) found = undefined;
  };
  const observer = new MutationObserver(review);
  if (often) observer.observe(page, { subtree: true, childList: true, attributes: true });
  return () => {
    review(observer.takeRecords());
    found ??= page.querySelectorAll(selector);
    return found;
  };
}

/** Inline styles are searched each time, and our own probes match no rule. @param {MutationRecord} edit */
const isHarmless = ({ attributeName, addedNodes, removedNodes }) =>
  attributeName
    ? attributeName === "style"
    : [...addedNodes, ...removedNodes].every((node) => isElement(node) && isOurs(node));
