// Finds an element again after the page was edited. No one trait is trusted: each is checked against the others.
import { innerRoot, ownerOf, rootOf } from "../dom/tree.js";
import { hash, likeness, Survey } from "./survey.js";

/**
 * @typedef {object} Locator Words, attributes and classes are hashes.
 * @property {Locator} [owner] The shadow host or frame that the element is in.
 * @property {string} tag
 * @property {string} key
 * @property {string} identity
 * @property {string[]} words
 * @property {string[]} attributes
 * @property {string[]} classes
 * @property {string[]} path
 * @property {string[][]} around
 * @property {string[]} [row] The words of the row or card, if the element had twins.
 * @property {number[]} [rank] Its place among twins that not even their rows tell apart, and their number.
 * @property {string[]} rivals The elements that were most like it. Whatever else changes, they are not it.
 */

const MOST_RIVALS = 40;
const MOST_BYTES = 7500;
const LEAD = 0.03;

/**
 * @param {Element} element
 * @param {Document} top
 * @returns {Locator | undefined}
 */
export function locatorOf(element, top, survey = new Survey()) {
  const owner = ownerOf(rootOf(element), top);
  const twins = survey.twinsOf(element);
  /** @type {Locator} */
  const locator = {
    owner: owner && locatorOf(owner, top, survey),
    tag: element.localName,
    key: survey.key(element),
    identity: survey.identity(element),
    words: survey.words(element),
    attributes: survey.attributes(element),
    classes: survey.classes(element),
    path: survey.path(element),
    around: survey.around(element),
    row: twins.length > 1 ? survey.words(survey.row(element)) : undefined,
    rivals: [],
  };
  const own = signature(element, locator, survey);
  const alike = twins.filter((twin) => signature(twin, locator, survey) === own);
  if (alike.length > 1) locator.rank = [alike.indexOf(element), alike.length];
  const others = ranked(rootOf(element), locator, survey).map((other) => signature(other.element, locator, survey));
  locator.rivals = [...new Set(others)].filter((other) => other !== own).slice(0, MOST_RIVALS);
  // Many shadow roots deep, the hosts' rivals are what is given up.
  for (let host = locator.owner; host && JSON.stringify(locator).length > MOST_BYTES; host = host.owner)
    host.rivals = [];
  return JSON.stringify(locator).length > MOST_BYTES ? undefined : locator;
}

/**
 * @param {Document} top
 * @param {Locator} locator
 * @returns {Element | undefined}
 */
export function locate(top, locator, survey = new Survey()) {
  const owner = locator.owner && locate(top, locator.owner, survey);
  const root = locator.owner ? owner && innerRoot(owner) : top;
  if (!root) return;
  const rivals = new Set(locator.rivals);
  const candidates = ranked(root, locator, survey).filter(
    ({ element }) => !rivals.has(signature(element, locator, survey)),
  );
  const believable = candidates.filter((candidate) => isBelievable(candidate, locator));
  const [best, second] = believable;
  if (!best) return;
  if (!locator.rank) return !second || best.score - second.score >= LEAD ? best.element : undefined;

  // Of twins that only their places tell apart, one cannot be chosen once any has come or gone.
  const [place, count] = locator.rank;
  const own = signature(best.element, locator, survey);
  const alike = survey.twinsOf(best.element).filter((twin) => signature(twin, locator, survey) === own);
  if (alike.length !== count) return best.both > 0.99 && !(second?.both > 0.7) && count > 4 ? best.element : undefined;
  if (!second || best.score - second.score >= LEAD) return best.element;
  return believable.find(({ element, score }) => element === alike[place] && best.score - score < LEAD)?.element;
}

/**
 * Names an element among those of the page. A twin of the target is named by its row as well.
 * @param {Element} element
 * @param {Locator} locator
 * @param {Survey} survey
 */
function signature(element, locator, survey) {
  const identity = survey.identity(element);
  return identity === locator.identity && locator.row ? hash(identity + survey.text(survey.row(element))) : identity;
}

/**
 * Returns the elements that are most like the locator's, best first.
 * @param {import("../dom/tree.js").Root} root
 * @param {Locator} locator
 * @param {Survey} survey
 */
function ranked(root, locator, survey) {
  const byTag = survey.byTag(root);
  // Edits often change a heading's level, or turn a link into a button.
  const family = [/^h[1-6]$/, /^(a|button)$/].find((pattern) => pattern.test(locator.tag));
  const tags = family ? Object.keys(byTag).filter((tag) => family.test(tag)) : [locator.tag];
  return tags
    .flatMap((tag) => byTag[tag] ?? [])
    .map((element) => compare(element, locator, survey))
    .sort((a, b) => b.score - a.score)
    .slice(0, 4 * MOST_RIVALS);
}

/**
 * @param {Element} element
 * @param {Locator} locator
 * @param {Survey} survey
 */
function compare(element, locator, survey) {
  const same = survey.identity(element) === locator.identity;
  const key = survey.key(element) === locator.key ? 1 : 0;
  const words = likeness(locator.words, survey.words(element));
  const attributes = likeness(locator.attributes, survey.attributes(element));
  const classes = likeness(locator.classes, survey.classes(element));
  const path = likeness(locator.path, survey.path(element));
  const [before, after] = survey.around(element).map((near, side) => likeness(locator.around[side], near));
  const row = locator.row && same ? rowLikeness(element, locator.row, survey) : 0;
  const weighed = [
    [locator.key ? 4 : 0.5, key],
    [locator.words.length ? 4 : 1, words],
    [locator.attributes.length ? 3 : 0.5, attributes],
    [locator.row ? 5 : 0, row],
    [1.5, classes],
    [1.5, path],
    [1.5, before],
    [1.5, after],
    [1, element.localName === locator.tag ? 1 : 0],
  ];
  const total = weighed.reduce((sum, [weight]) => sum + weight, 0);
  const score = weighed.reduce((sum, [weight, value]) => sum + weight * value, 0) / total;
  const sides = { both: Math.min(before, after), either: Math.max(before, after) };
  return { element, score, same, key, words, attributes, classes, path, row, ...sides };
}

/**
 * A row grows when twins leave it, so the smaller ancestors count too.
 * @param {Element} element
 * @param {string[]} words
 * @param {Survey} survey
 */
function rowLikeness(element, words, survey) {
  const row = survey.row(element);
  let best = likeness(words, survey.words(row));
  for (let at = element; at !== row; at = /** @type {Element} */ (at.parentElement)) {
    best = Math.max(best, likeness(words, survey.words(at)));
  }
  return best;
}

/**
 * Being the most alike is not enough, because something always is. The evidence must stand by itself.
 * @param {ReturnType<typeof compare>} found
 * @param {Locator} locator
 */
function isBelievable({ same, key, words, attributes, classes, path, row, both, either }, locator) {
  const inPlace = both >= 0.75 && path >= 0.5 && (classes >= 0.5 || path >= 0.8);
  if (locator.row) return same ? row >= 0.8 || (row >= 0.5 && either >= 0.75) || inPlace : inPlace && attributes >= 0.5;
  if (same) return locator.words.length + locator.attributes.length > 0 || !!locator.key || path >= 0.6 || inPlace;
  if (locator.key && key) return words >= 0.3 || either >= 0.5 || path >= 0.6;
  if (inPlace) return true;
  const near = either >= 0.75 && path >= 0.6;
  if (locator.attributes.length && attributes === 1 && near && (classes >= 0.5 || words >= 0.4)) return true;
  return locator.words.length > 0 && words >= 0.6 && (near || (words >= 0.8 && path >= 0.6));
}
