// Finds an element again after the page was edited. No one trait is trusted: each is checked against the others.
import { innerRoot, ownerOf, rootOf } from "../dom/tree.js";
import { likeness, Survey } from "./survey.js";
import { hasNewNeighbour, isOtherTwin, rowLikeness, twinsAround, undisturbedTwin } from "./twins.js";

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
 * @property {import("./twins.js").Twins} [twins] Set if other elements had the same identity.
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
    rivals: [],
  };
  const others = ranked(rootOf(element), locator, survey).map((other) => other.element);
  const identities = new Set(others.map(survey.identity));
  identities.delete(locator.identity);
  locator.rivals = [...identities].slice(0, MOST_RIVALS);
  locator.twins = twinsAround(element, others, survey);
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
  const { twins } = locator;
  const equals = survey.withIdentity(root, locator.tag, locator.identity);
  if (!twins && equals.length === 1 && locator.words.length > 0) return equals[0];
  const undisturbed = twins && undisturbedTwin(equals, twins, survey);
  if (undisturbed) return undisturbed;

  const rivals = new Set(locator.rivals);
  const thinned = !!twins && equals.length < twins.count;
  const [best, second] = ranked(root, locator, survey).filter(
    (found) =>
      !(found.same ? twins && isOtherTwin(found.element, twins, survey) : rivals.has(survey.identity(found.element))) &&
      isBelievable(found, locator, thinned),
  );
  const crowded = best && twins?.places && equals.length > twins.count;
  if (crowded && hasNewNeighbour(best.element, equals, twins, survey)) return;
  return best && (!second || best.score - second.score >= LEAD) ? best.element : undefined;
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
  const row = locator.twins && same ? rowLikeness(element, locator.twins, survey) : 0;
  const weighed = [
    [locator.key ? 4 : 0.5, key],
    [locator.words.length ? 4 : 1, words],
    [locator.attributes.length ? 3 : 0.5, attributes],
    [locator.twins ? 5 : 0, row],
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
 * Being the most alike is not enough, because something always is. The evidence must stand by itself.
 * @param {ReturnType<typeof compare>} found
 * @param {Locator} locator
 * @param {boolean} thinned There are fewer twins than there were, so the target may be the one that went.
 */
function isBelievable({ same, key, words, attributes, classes, path, row, both, either }, locator, thinned) {
  const inPlace =
    both >= 0.75 &&
    path >= 0.5 &&
    (same || classes >= 0.5 || words >= 0.5 || (attributes === 1 && locator.attributes.length > 0));
  if (locator.twins) {
    if (!same)
      return (
        thinned &&
        attributes >= 0.5 &&
        (classes >= 0.5 || (both === 1 && path === 1)) &&
        (inPlace || (words >= 0.6 && either >= 0.75 && path >= 0.8))
      );
    if (thinned) return !locator.twins.places && (row === 1 || inPlace) && path >= 0.75;
    return (
      (row >= 0.8 && !locator.twins.places) || either >= 0.75 || (row >= 0.8 && locator.twins.count <= MOST_RIVALS)
    );
  }
  if (same) return locator.words.length + locator.attributes.length > 0 || !!locator.key || path >= 0.6 || inPlace;
  if (locator.key && key) return words >= 0.3 || either >= 0.5 || path >= 0.6;
  if (inPlace) return true;
  const near = either >= 0.75 && path >= 0.6;
  if (locator.attributes.length && attributes === 1 && near && (classes >= 0.5 || words >= 0.4)) return true;
  return locator.words.length > 0 && words >= 0.6 && (near || (words >= 0.8 && path >= 0.6));
}
