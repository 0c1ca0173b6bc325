// Weighs each element that could be a note's target against the others, and against the target being gone.
import { inCommon, likeness, short } from "./hashes.js";
import { bagsOf, edgesOf, flanksOf, layoutOf, REACH, seatsOf, sidesOf, titlesOf } from "./places.js";
import { countOf, identityOf, turnOf } from "./survey.js";
import { WEIGHTS } from "./weights.js";

/**
 * @typedef {import("./content.js").Span} Span
 *
 * @typedef {object} Search
 * @property {import("./locator.js").Locator} locator
 * @property {import("./locator.js").Memory} memory
 * @property {Span[]} twins The elements that have the target's identity now.
 * @property {import("./content.js").Content} content
 * @property {import("./survey.js").Survey} survey
 */

const MOST_CANDIDATES = 24;
/** A marker on the wrong element is worse than none, so being the likeliest is not enough. */
const SURE = 0.9;

/** @param {Search} search */
export function likeliest(search) {
  const twins = new Set(search.twins);
  const count = countOf(search.twins);
  const weighed = candidates(search, twins).map((span) => {
    const signs = Object.entries(evidenceFor(span, count, search));
    const column = twins.has(span) ? 0 : 1;
    return { span, odds: Math.exp(signs.reduce((sum, [name, sign]) => sum + WEIGHTS[name][column] * +sign, 0)) };
  });
  // The 1 stands for the target being gone.
  const total = weighed.reduce((sum, { odds }) => sum + odds, 1);
  const [best] = weighed.sort((a, b) => b.odds - a.odds);
  if (!best || (count > search.locator.count && twins.has(best.span) && hasCopyBeside(best.span, search.twins))) return;
  // An element and its wrappers hold the same content, so they are no rivals for the place.
  const stack = weighed.filter(({ span }) => span.start === best.span.start && span.end === best.span.end);
  if (stack.reduce((sum, { odds }) => sum + odds, 0) < SURE * total) return;
  // Among those, only the classes tell the target from a wrapper that was added inside or around it.
  /** @param {{span: Span}} candidate */
  const classesKept = ({ span }) => inCommon(search.memory.classes, search.survey.traits(span.element).classes);
  return stack.reduce((chosen, other) => (classesKept(other) > classesKept(chosen) ? other : chosen)).span.element;
}

/**
 * A page looks the same whether an exact copy was put before an element or after it.
 * @param {Span} span
 * @param {Span[]} twins
 */
const hasCopyBeside = ({ start, end }, twins) => twins.some((twin) => twin.end === start || twin.start === end);

/**
 * Returns the few elements that are worth a close look, without reading the others from the DOM.
 * @param {Search} search
 * @param {Set<Span>} twins
 */
function candidates({ locator, memory, content, survey }, twins) {
  const remembered = new Set([...memory.before, ...memory.after]);
  const sums = [0];
  for (const leaf of content.leaves)
    sums.push(sums[sums.length - 1] + (remembered.has(leaf) ? content.rarity(leaf) : 0));
  /** @param {Span} span */
  const promise = (span) => {
    const { start, end, element } = span;
    const nearby = sums[start] - sums[Math.max(0, start - REACH)] + (sums[end + REACH] ?? sums.at(-1)) - sums[end];
    const touching = +(content.leaves[start - 1] === memory.before[0]) + +(content.leaves[end] === memory.after[0]);
    const keyed = memory.key.length && element.hasAttributes() && survey.traits(element).key[0] === memory.key[0];
    const housed = twins.has(span) && inCommon(memory.ownBags, bagsOf(span, content)) > 0;
    return Math.log(1 + nearby) + touching / 2 + 2 * +twins.has(span) + 2 * +housed + 9 * +keyed;
  };
  // Edits often change a heading's level, or turn a link into a button.
  const family = [/^h[1-6]$/, /^(a|button)$/].find((pattern) => pattern.test(locator.tag));
  return [...content.byTag]
    .flatMap(([tag, spans]) => (tag === locator.tag || family?.test(tag) ? spans : []))
    .map((span) => ({ span, promise: promise(span) }))
    .sort((a, b) => b.promise - a.promise)
    .filter(({ span }, rank) => rank < MOST_CANDIDATES || content.hash(span.start, span.end) === locator.text)
    .slice(0, 2 * MOST_CANDIDATES)
    .map(({ span }) => span);
}

/**
 * Returns each sign for or against an element, from 0 to 1. `weights.js` says what they mean.
 * @param {Span} span
 * @param {number} count How many twins there are now.
 * @param {Search} search
 */
function evidenceFor(span, count, { locator, memory, twins, content, survey }) {
  const traits = survey.traits(span.element);
  /** @param {keyof typeof traits} name */
  const kept = (name) => (memory[name].length ? likeness(memory[name], traits[name]) : 0);
  /** @param {keyof typeof traits} name */
  const lost = (name) => 1 - likeness(memory[name], traits[name]);
  /** @param {number} mark */
  const isOthers = (mark) => memory.others.includes(mark);
  const seats = seatsOf(span, content);
  const [before, after] = sidesOf(span, content).map((now, side) =>
    agreement(side ? memory.after : memory.before, now, content),
  );
  const [bags, turn] = [bagsOf(span, content), turnOf(span, twins)];
  const siblings = span.element.parentNode?.childElementCount ?? 0;
  const census = content.byTag.get(locator.tag)?.length ?? 0;
  const wrapper = siblings === 1 && span.parent?.element;
  const edges = edgesOf(span, content).filter(isOthers).length;
  return {
    start: 1,
    alone: locator.count === 1 && count === 1,
    fewer: count < locator.count,
    more: count > locator.count,
    crowd: 1 - 1 / Math.sqrt(locator.count),
    key: kept("key"),
    keyLost: memory.key.length && lost("key"),
    words: kept("words"),
    wordsLost: lost("words"),
    attributes: kept("attributes"),
    attributesLost: lost("attributes"),
    classesLost: memory.classes.length && lost("classes"),
    parentLost: lost("parent"),
    wrapped: !!wrapper && lost("parent") > 0.5 && likeness(memory.parent, survey.traits(wrapper).parent) > 0.5,
    pathLost: lost("path"),
    insideLost: lost("inside"),
    retagged: span.tag !== locator.tag,
    sameLayout: inCommon(memory.layout, layoutOf(span)) / (memory.layout.length || 1),
    fewerSiblings: siblings < locator.siblings,
    smallerCensus: census < locator.census,
    runOne: Math.max(before.run, after.run),
    runBoth: Math.min(before.run, after.run),
    alignedOne: Math.max(before.aligned, after.aligned),
    alignedBoth: Math.min(before.aligned, after.aligned),
    nearOne: Math.max(before.near, after.near),
    nearBoth: Math.min(before.near, after.near),
    seat: seats.some((seat) => memory.seats.includes(seat)),
    title: titlesOf(span, content).some((title) => memory.titles.includes(title)),
    bag: bags[0] === memory.bag[0],
    othersBag: bags.some(isOthers),
    turnFromAnEnd: locator.count > 1 && (turn === locator.turn || count - turn === locator.count - locator.turn),
    classesKept: memory.classes.length > 0 && inCommon(memory.classes, traits.classes) === memory.classes.length,
    childLost: lost("child"),
    rival: isOthers(short(identityOf(span, content))),
    othersEdge: edges > 0,
    othersEdges: edges > 1,
    othersFlank: flanksOf(span, content).some(isOthers),
    othersSeat: seats.some(isOthers),
  };
}

/**
 * Compares the leaves on one side of an element with those that were there.
 * @param {number[]} then
 * @param {number[]} now
 * @param {import("./content.js").Content} content
 */
function agreement(then, now, content) {
  let [run, aligned, near, all, unbroken] = [0, 0, 0, 0, true];
  then.forEach((leaf, step) => {
    const worth = content.rarity(leaf) / Math.sqrt(1 + step);
    unbroken &&= leaf === now[step];
    all += worth;
    if (unbroken) run += worth;
    if (leaf === now[step]) aligned += worth;
    if (now.includes(leaf)) near += worth;
  });
  return { run: 1 - Math.exp(-run), aligned: aligned / all, near: near / all };
}
