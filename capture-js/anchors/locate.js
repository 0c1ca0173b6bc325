// Finds an element again. No one trait is trusted: each is checked against the others.
import { innerRoot } from "../dom/tree.js";
import { likeliest } from "./evidence.js";
import { unpack } from "./hashes.js";
import { peersIn } from "./locator.js";
import { countOf, Survey, twinsIn } from "./survey.js";

/**
 * @param {Document} top
 * @param {import("./locator.js").Locator} locator
 * @returns {Element | undefined}
 */
export function locate(top, locator, survey = new Survey()) {
  const owner = locator.owner && locate(top, locator.owner, survey);
  const root = locator.owner ? owner && innerRoot(owner) : top;
  if (!root || !locator.lists) return;
  const content = survey.content(root);
  const memory = /** @type {import("./locator.js").Memory} */ (
    Object.fromEntries(Object.entries(locator.lists).map(([name, list]) => [name, unpack(list)]))
  );
  const twins = twinsIn(content, locator.tag, locator.identity, locator.text);
  const [place, index, count] = locator.rank;
  const peers = peersIn(content, twins, place, memory.seats);
  // Order counts only while no twin has come or gone.
  if (peers.length === count && countOf(twins) === locator.count) return peers[index].element;
  // What alone had these words, and alone has them now, may have moved anywhere.
  const only = locator.count === 1 && twins.length === 1 && memory.words.length > 0 ? twins[0].element : undefined;
  return likeliest({ locator, memory, twins, content, survey }) ?? only;
}
