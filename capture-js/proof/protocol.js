// The messages about proofs. review/look.go and review/check.go mirror their types.

/**
 * @import {Anchor, Described, Rect} from "../protocol.js"
 *
 * @typedef {{label: string, text: string, box?: Rect, style: number}} Node
 *
 * @typedef {object} Look
 * @property {string} device
 * @property {boolean} dark
 * @property {string} theme
 * @property {string} around
 * @property {boolean} filledIn
 * @property {Rect} bounds
 * @property {Node[][]} parts
 * @property {Record<string, string>[]} styles
 * @property {string} rest
 * @property {Rect[]} areas
 * @property {Rect[]} media
 * @property {Rect[]} restless
 * @property {number} [pictureSize]
 *
 * @typedef {object} Handle One element of a target.
 * @property {unknown} [locator]
 * @property {string} [selector]
 * @property {import("./trail.js").Trail} [trail]
 * @property {boolean} [shallow] It only surrounds the target, so its size and its children do not count.
 *
 * @typedef {object} Handles
 * @property {Handle[]} parts
 * @property {Handle} [parent]
 * @property {Rect} [lead] Where the first part was.
 * @property {number[][]} [scrolled] For each scrolled ancestor: how far up it is, and its offsets.
 * @property {Record<string, Handle>} [states] What was hovered or had the focus.
 * @property {import("./loaded.js").Loaded} [loaded]
 * @property {string} [around]
 * @property {string} [stored]
 * @property {boolean} [dark]
 *
 * @typedef {{property: string, old: string, new: string}} Agreed
 *
 * @typedef {object} Check
 * @property {string} id
 * @property {number} round
 * @property {Anchor & {agreement?: {values: Agreed[]}}} anchor
 * @property {Handles} [handles]
 * @property {boolean} expected
 * @property {number} age
 *
 * @typedef {object} Sighting
 * @property {"broken" | "redirected"} [obstacle]
 * @property {Look} [look]
 * @property {boolean} [surrounded]
 * @property {boolean} [vacant]
 * @property {Described[]} [elements]
 * @property {{viewport: import("../protocol.js").Size, density: number}} [page]
 * @property {Rect} [bounds]
 * @property {Rect} [clip]
 * @property {{actual: string, old: string, agreed: string}[]} [values]
 *
 * @typedef {{id: string, round: number, sighting: string, png?: ArrayBuffer}} Report The sighting is JSON.
 */

/**
 * @typedef {{
 *   "proof:look": {pick: number, anchor: Anchor, pictureSize?: number},
 *   "proof:check": {checks: Check[], pictures: boolean},
 *   "proof:watch": {checks: Check[], reloads: boolean},
 *   "proof:now": {check: Check},
 * }} ToPage `check` is for a hidden frame, which it scrolls and restyles at will. The others leave the page as it is.
 *
 * @typedef {{
 *   "proof:look": {pick: number, baseline?: string},
 *   "proof:check": Report,
 *   "proof:watch": Report,
 *   "proof:now": Report,
 * }} ToChrome
 */
export {};
