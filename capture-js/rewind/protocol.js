// `rewind:` messages go between the chrome and a live page, and `player:` ones between it and the player's page.
// Times are milliseconds from the start of what is played.

/**
 * @typedef {object} Gesture
 * @property {"open" | "click" | "double-click" | "right-click" | "edit" | "scroll"} kind
 * @property {string} target
 * @property {string} [text]
 * @property {number} before
 *
 * @typedef {object} Moment review/moment.go mirrors it.
 * @property {string} source
 * @property {number} time
 * @property {string} [clip]
 * @property {string} [address]
 * @property {Gesture[]} [actions]
 *
 * @typedef {object} Still What an anchor has besides when it was made on a paused frame.
 * @property {Moment} [moment]
 * @property {{kind: "point" | "rectangle", spots: import("../protocol.js").Point[]}} [shape]
 *
 * @typedef {{time: number, duration: number, playing: boolean, width: number, height: number}} State
 */

/**
 * @typedef {{
 *   "rewind:start": {},
 *   "rewind:stop": {},
 *   "rewind:flush": {},
 *   "player:open": {pointing: boolean, events?: string},
 *   "player:seek": {time: number},
 *   "player:step": {by: number},
 *   "player:play": {playing: boolean},
 * }} ToPage
 *
 * @typedef {{
 *   "rewind:events": {json: string, fresh: boolean, asked: boolean},
 *   "player:state": State,
 *   "player:failed": {cause: string, detail: string},
 *   "player:key": {key: string, shiftKey: boolean},
 * }} ToChrome
 */

/** How much of a live preview can be rewound. */
export const REWIND_MS = 60_000;

/** The tags of the events that Proofpin's recorder adds to rrweb's. */
export const TAGS = { route: "proofpin:route", popovers: "proofpin:popovers", tick: "proofpin:tick" };

/** rrweb's types of event. */
export const EVENT = { snapshot: 2, change: 3, meta: 4, custom: 5 };
