// The messages about decisions: between the chrome and the app's page, and between the chrome and a bundle.

/**
 * @import {Anchor} from "../protocol.js"
 *
 * @typedef {object} Control See review/control.go.
 * @property {string} id
 * @property {"number" | "color" | "choice"} type
 * @property {string} property
 * @property {string} value
 * @property {string} [was]
 * @property {number} [min]
 * @property {number} [max]
 * @property {number} [step]
 * @property {string} [unit]
 * @property {string[]} [options]
 * @property {{name: string, value: string}[]} [tokens]
 *
 * @typedef {Record<string, string>} Styles CSS values by property.
 * @typedef {{anchor?: Anchor, baseline?: string, before?: ArrayBuffer, after?: ArrayBuffer}} Pictures Empty if none
 * could be taken. The baseline is that of a proof.
 */

/**
 * @typedef {{
 *   "tune:read": {call: number, anchor: Anchor},
 *   "tune:targets": {targets: {id: string, anchor: Anchor}[]},
 *   "tune:styles": {id: string, styles: Styles},
 *   "tune:reveal": {id: string},
 *   "tune:pictures": {call: number, id: string, before: Styles, after: Styles},
 * }} ToPage `targets` lists all that are tuned, and the page lets go of any other.
 *
 * @typedef {{
 *   "tune:read": {call: number, controls?: Control[], open?: string},
 *   "tune:found": {ids: string[]},
 *   "tune:pictures": {call: number} & Pictures,
 * }} ToChrome `open` names the decision that tunes the element already.
 *
 * @typedef {{session: string, revision: number, styles: Styles}} Showing What a bundle is to show. Each reply repeats it.
 */

/** A bundle's frame has no origin to address, so only its window identifies it. */
export const OPAQUE = "null";
