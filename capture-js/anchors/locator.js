// Notes down what it takes to find an element again after the page was edited.
import { ownerOf, rootOf } from "../dom/tree.js";
import { pack, short } from "./hashes.js";
import { bagsOf, edgesOf, flanksOf, layoutOf, placeOf, seatsOf, sidesOf, titlesOf } from "./places.js";
import { countOf, identityOf, Survey, turnOf, twinsIn } from "./survey.js";

/**
 * @typedef {import("./content.js").Content} Content
 * @typedef {import("./content.js").Span} Span
 *
 * @typedef {object} Locator
 * @property {Locator} [owner] The shadow host or frame that the element is in.
 * @property {string} tag
 * @property {number} text The hash of its leaves.
 * @property {number} identity
 * @property {number} siblings How many children its parent had.
 * @property {number} census How many elements had its tag.
 * @property {number} count How many twins there were, with itself.
 * @property {number} turn How many of them came before it.
 * @property {number[]} rank Its place, its index among the twins in just such a place, and their number.
 * @property {Record<string, string>} lists A `Memory`, packed.
 *
 * @typedef {ReturnType<Survey["traits"]> & ReturnType<typeof surroundingsOf>} Memory
 */

const MOST_RIVALS = 24;
const MOST_FLANKED = 6;
const MOST_TWINS = 32;
const MOST_BYTES = 7500;

/**
 * @param {Element} element
 * @param {Document} top
 * @returns {Locator | undefined}
 */
export function locatorOf(element, top, survey = new Survey()) {
  if (!element.isConnected) return;
  const content = survey.content(rootOf(element));
  const kin = content.byTag.get(element.localName) ?? [];
  const span = kin.find((each) => each.element === element);
  const host = ownerOf(rootOf(element), top);
  const owner = host && locatorOf(host, top, survey);
  if (!span || (host && !owner)) return;
  const { tag, start, end } = span;
  const [text, identity, place] = [content.hash(start, end), identityOf(span, content), placeOf(span, content)];
  const twins = twinsIn(content, tag, identity, text);
  const memory = { ...survey.traits(element), ...surroundingsOf(span, twins, content) };
  const peers = peersIn(content, twins, place, memory.seats);
  const lists = Object.fromEntries(Object.entries(memory).map(([name, list]) => [name, pack(list)]));
  const rank = [place, peers.indexOf(span), peers.length];
  const locator = {
    owner,
    tag,
    text,
    identity,
    siblings: element.parentNode?.childElementCount ?? 0,
    census: kin.length,
    count: countOf(twins),
    turn: turnOf(span, twins),
    rank,
    lists,
  };
  return JSON.stringify(locator).length > MOST_BYTES ? undefined : locator;
}

/**
 * Notes what is around an element, and how to know the elements that could be taken for it.
 * @param {Span} span
 * @param {Span[]} twins
 * @param {Content} content
 */
function surroundingsOf(span, twins, content) {
  const others = twins.filter(({ start }) => start !== span.start);
  /**
   * What a twin has as well tells nothing.
   * @param {(span: Span, content: Content) => number[]} read
   */
  const telling = (read) => {
    const own = new Set(read(span, content));
    for (const other of others) for (const shared of read(other, content)) own.delete(shared);
    return [...own];
  };
  /**
   * @param {Span[]} spans
   * @param {number} most
   */
  const nearest = (spans, most) => {
    const at = spans.findLastIndex(({ start }) => start <= span.start) + 1;
    return spans.slice(Math.max(0, at - most / 2), at + most / 2);
  };
  const [before, after] = sidesOf(span, content);
  const own = [
    short(identityOf(span, content)),
    ...[edgesOf, flanksOf, seatsOf, bagsOf].flatMap((read) => read(span, content)),
  ];
  /** @param {number[]} marks */
  const foreign = (marks) => [...new Set(marks)].filter((mark) => !own.includes(mark));
  const near = nearest(others, MOST_TWINS);
  const kin = nearest(content.byTag.get(span.tag) ?? [], 40 * MOST_RIVALS);
  const alike = kin.filter(({ element }) => element.getAttribute("class") === span.element.getAttribute("class"));
  const rivals = [...nearest(kin, MOST_RIVALS / 2), ...nearest(alike, MOST_RIVALS)];
  return {
    before,
    after,
    seats: telling(seatsOf),
    titles: telling(titlesOf),
    layout: layoutOf(span),
    bag: bagsOf(span, content).slice(0, 1),
    ownBags: telling(bagsOf),
    others: foreign([
      ...rivals.map((rival) => short(identityOf(rival, content))),
      ...nearest(alike, MOST_FLANKED).flatMap((rival) => flanksOf(rival, content)),
      ...near.flatMap((twin) => [
        ...edgesOf(twin, content),
        ...[seatsOf, bagsOf].flatMap((read) => foreign(read(twin, content)).slice(0, 1)),
      ]),
    ]),
  };
}

/**
 * Returns the twins that nothing but their order tells from the target.
 * @param {Content} content
 * @param {Span[]} twins
 * @param {number} place
 * @param {number[]} seats
 */
export const peersIn = (content, twins, place, [seat]) =>
  twins.filter(
    (twin) => placeOf(twin, content) === place && (seat === undefined || seatsOf(twin, content).includes(seat)),
  );
