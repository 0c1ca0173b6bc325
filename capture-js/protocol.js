// The messages between the chrome and the framed page. Both sides import this file; review/anchor.go mirrors its types.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{width: number, height: number}} Size
 * @typedef {Point & Size} Rect CSS pixels from the top left of the preview's viewport.
 * @typedef {"element" | "text" | "region"} Mode
 *
 * @typedef {object} Page
 * @property {string} route Path, query and fragment. Never the preview's origin.
 * @property {string} title
 * @property {Size} viewport
 * @property {Point} scroll
 * @property {number} density
 *
 * @typedef {object} Described An element as an agent is told about it. What is not known is left out.
 * @property {"dom"} source
 * @property {string} tag
 * @property {string} label Short, such as `span.total`.
 * @property {Rect} bounds
 * @property {string} [selector] ` >>> ` steps into a shadow root or a frame.
 * @property {string} [role]
 * @property {string} [name] The accessible name.
 * @property {string} [text] At most 500 characters.
 * @property {string} [html] At most 2,000 characters, with no password or hidden-field value.
 * @property {Record<string, string>} [styles]
 * @property {string} [component]
 * @property {string} [file]
 * @property {number} [line]
 * @property {string} [usedIn] The component, file and line that use this one from another file.
 * @property {unknown} [locator] What finds the element again: at most 8 KiB of JSON, stored but never shown.
 *
 * @typedef {{selector: string, node: number, offset: number}} Boundary A child node of an element, and an offset in it.
 * @typedef {{quote: string, prefix: string, suffix: string, start: Boundary, end: Boundary, rects: Rect[]}} Passage
 *
 * @typedef {object} Anchor
 * @property {Mode} kind
 * @property {Page} page
 * @property {Rect} bounds What was picked.
 * @property {Rect} clip What the picture shows: the bounds, with a margin unless a region was drawn.
 * @property {Described[]} elements At most 32: those picked, or the one that contains the text or region.
 * @property {Passage} [text]
 *
 * @typedef {{id: string, number: number, sent: boolean, anchor: Anchor}} Marker
 * @typedef {{kind: "image" | "frame" | "canvas" | "video" | "font" | "stylesheet" | "other", label: string}} Undrawn
 */

/**
 * A message whose type has a colon, such as `tune:styles`, belongs to the module named before it. That module's folder
 * has the types.
 * @typedef {CoreToPage & import("./rewind/protocol.js").ToPage & import("./tune/protocol.js").ToPage & import("./proof/protocol.js").ToPage} ToPage
 * @typedef {CoreToChrome & import("./rewind/protocol.js").ToChrome & import("./tune/protocol.js").ToChrome & import("./proof/protocol.js").ToChrome} ToChrome
 */

/**
 * @typedef {object} CoreToPage
 * @property {{markerLabel: string}} hello Asks for `page`. The label is translated, with `{number}` in it.
 * @property {{mode: Mode | null}} mode Starts picking, or ends it and lets go of all that a pick holds.
 * @property {{hidden: boolean}} overlay Hides or shows outlines and markers. What a pick holds stays held.
 * @property {{markers: Marker[]}} markers All markers of this source. The page shows those whose route is its own.
 * @property {{marker: Marker}} reveal Scrolls to a note's target and flashes it, as soon as it can be found.
 * @property {{to: "back" | "forward" | "reload"} | {route: string}} navigate
 */

/**
 * @typedef {object} CoreToChrome
 * @property {{route: string, title: string, back: boolean, forward: boolean, born: number}} page On load and at each
 *   change of route. `born` tells one document from the next.
 * @property {{url?: string, born?: number}} leaving The document is going away; `url` is set when it goes to another site.
 * @property {{mode: Mode | null}} mode A key pressed in the page started or ended picking.
 * @property {{key: string}} shortcut A shortcut of the chrome was pressed in the page.
 * @property {{label: string}} candidate What would be picked now, for screen readers.
 * @property {{pick: number, anchor: Anchor}} picked The page then holds still until the next `mode`.
 * @property {{pick: number, png?: ArrayBuffer, undrawn?: Undrawn[], error?: string}} picture Follows each `picked`.
 * @property {{found: string[], gone: string[]}} placed The markers of this page, whenever either list changes.
 * @property {{id: string}} marker A marker was activated.
 */

const VERSION = 1;

/**
 * @param {Window} peer
 * @param {string} origin
 * @param {string} type
 * @param {unknown} body
 */
export function post(peer, origin, type, body) {
  peer.postMessage({ proofpin: VERSION, type, body }, origin);
}

/**
 * Opens an envelope, unless another window or origin sent it.
 * @param {Pick<MessageEvent, "source" | "origin" | "data">} event
 * @param {Window | null} peer
 * @param {string} origin
 * @returns {{type: string, body: any} | undefined}
 */
export function receive({ source, origin: from, data }, peer, origin) {
  const wellFormed = data?.proofpin === VERSION && typeof data.type === "string" && data.body instanceof Object;
  return peer && source === peer && from === origin && wellFormed ? data : undefined;
}
