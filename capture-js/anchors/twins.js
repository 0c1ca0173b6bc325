// Twins are elements with one identity, such as the Edit buttons of a table. Their rows tell them apart, or failing
// that the words around them, or failing that their order.
import { hash, likeness, TEXT_LENGTH } from "./survey.js";

/**
 * @typedef {import("./survey.js").Survey} Survey
 *
 * @typedef {object} Twins
 * @property {number} count
 * @property {string[]} words Those of the target's row.
 * @property {string} row
 * @property {string[]} rows Those of the other twins.
 * @property {string} place
 * @property {string[]} [places] Those of the twins whose rows equal the target's, if there were any.
 * @property {string[]} beside The places of the twins just before and after it.
 * @property {number[]} rank The target's index among the twins with its row and place, and their number.
 */

const MOST_TWINS = 40;

/**
 * @param {Element} element
 * @param {Survey} survey
 */
const placeOf = (element, survey) => hash(survey.around(element).join("|"));

/**
 * @param {Element} element
 * @param {Element[]} alike The elements that are most like it, best first.
 * @param {Survey} survey
 * @returns {Twins | undefined}
 */
export function twinsAround(element, alike, survey) {
  const all = survey.twinsOf(element);
  if (all.length < 2) return;
  /** @param {Element} twin */
  const rowOf = (twin) => hash(survey.text(rowsOf(twin, survey)[0]));
  const members = new Set(all);
  const others = alike.filter((other) => other !== element && members.has(other));
  const [row, place] = [rowOf(element), placeOf(element, survey)];
  /**
   * @param {string[]} names
   * @param {string} own
   */
  const besides = (names, own) => [...new Set(names)].filter((name) => name !== own).slice(0, MOST_TWINS);
  const sameRow = others.filter((other) => rowOf(other) === row).map((other) => placeOf(other, survey));
  /** @type {Twins} */
  const twins = {
    count: all.length,
    words: survey.words(rowsOf(element, survey)[0]),
    row,
    rows: besides(others.map(rowOf), row),
    place,
    places: sameRow.length ? besides(sameRow, place) : undefined,
    beside: placesBeside(element, all, survey),
    rank: [],
  };
  const peers = inSamePlace(all, twins, survey);
  twins.rank = [peers.indexOf(element), peers.length];
  return twins;
}

/**
 * @param {Element[]} elements
 * @param {Twins} twins
 * @param {Survey} survey
 */
const inSamePlace = (elements, twins, survey) =>
  elements.filter((element) => placeOf(element, survey) === twins.place && !isOtherTwin(element, twins, survey));

/**
 * Returns the target if nothing around it has changed. Order counts only while no peer has come or gone.
 * @param {Element[]} elements All those with the target's identity.
 * @param {Twins} twins
 * @param {Survey} survey
 */
export function undisturbedTwin(elements, twins, survey) {
  const [index, count] = twins.rank;
  const peers = inSamePlace(elements, twins, survey);
  if (twins.places && elements.length !== twins.count) {
    // When the target goes, the next twin can slide into its place. That twin's own place is then empty.
    const taken = new Set(elements.map((element) => placeOf(element, survey)));
    if (!twins.beside.every((place) => taken.has(place))) return;
  }
  if (twins.places && elements.length > twins.count && hasNewNeighbour(peers[index], elements, twins, survey)) return;
  return peers.length === count ? peers[index] : undefined;
}

/**
 * A copy that was inserted beside the target can take over its place.
 * @param {Element} element
 * @param {Element[]} elements
 * @param {Twins} twins
 * @param {Survey} survey
 */
export const hasNewNeighbour = (element, elements, twins, survey) =>
  placesBeside(element, elements, survey).some((place) => !twins.beside.includes(place));

/**
 * @param {Element} element
 * @param {Element[]} elements
 * @param {Survey} survey
 */
const placesBeside = (element, elements, survey) =>
  [-1, 1].flatMap((step) => elements[elements.indexOf(element) + step] ?? []).map((twin) => placeOf(twin, survey));

/**
 * A row grows when twins leave it, so the smaller ancestors count too. The largest comes first.
 * @param {Element} element
 * @param {Survey} survey
 */
function rowsOf(element, survey) {
  const rows = [element];
  // Only the start of a text is read, and the start of a larger ancestor's would be some other row's.
  while (rows[0] !== survey.row(element) && survey.text(rows[0]).length < TEXT_LENGTH) {
    rows.unshift(/** @type {Element} */ (rows[0].parentElement));
  }
  return rows;
}

/**
 * Tells whether a twin is known to be one of the others.
 * @param {Element} element
 * @param {Twins} twins
 * @param {Survey} survey
 */
export function isOtherTwin(element, twins, survey) {
  if (twins.places?.includes(placeOf(element, survey))) return true;
  const own = survey.text(element);
  const known = rowsOf(element, survey)
    .map(survey.text)
    .filter((text, index) => index === 0 || text !== own)
    .map(hash)
    .find((row) => row === twins.row || twins.rows.includes(row));
  return !!known && known !== twins.row;
}

/**
 * @param {Element} element
 * @param {Twins} twins
 * @param {Survey} survey
 */
export const rowLikeness = (element, twins, survey) =>
  Math.max(...rowsOf(element, survey).map((row) => likeness(twins.words, survey.words(row))));
