// Makes rrweb events, which may come from anyone, safe to replay and exact to seek in.
import { EVENT, TAGS } from "./protocol.js";

/** @typedef {{type: number, timestamp: number, data: any}} Recorded */

/** rrweb's sources of change. */
export const SOURCE = { mutation: 0, mouseMove: 1, mouse: 2, scroll: 3, resize: 4, input: 5, touchMove: 6, drag: 12 };

const USUAL_VIEWPORT = { href: "", width: 1280, height: 720 };
/** A step lands this long after a change, when what fades in can be seen. */
const SETTLED_MS = 400;

/**
 * Returns events in order, starting with a page.
 * @param {Recorded[]} recorded
 */
export function prepare(recorded) {
  const sorted = recorded.flatMap(oneMoveEach).sort((a, b) => a.timestamp - b.timestamp);
  /** @type {Recorded[]} */
  const events = [];
  let viewport = USUAL_VIEWPORT;
  for (const event of sorted) {
    event.timestamp = Math.round(event.timestamp);
    if (event.type === EVENT.meta) {
      if (event.data.width > 0 && event.data.height > 0) viewport = event.data;
    } else if (event.type === EVENT.snapshot) {
      // A seek starts at the last meta event, and would show a stale page until the snapshot that follows it.
      events.push({ type: EVENT.meta, timestamp: event.timestamp, data: viewport }, event);
    } else if (events.length) {
      events.push(event);
    }
  }
  disconnect(events);
  return events;
}

/**
 * rrweb dates a batch of moves by its first, and after a seek would apply the changes since then twice.
 * @param {Recorded} event
 * @returns {Recorded | Recorded[]}
 */
function oneMoveEach(event) {
  const { positions, source } = event.data;
  if (event.type !== EVENT.change || !Array.isArray(positions)) return event;
  return positions.map((position) => ({
    type: event.type,
    timestamp: event.timestamp + (Number(position.timeOffset) || 0),
    data: { source, positions: [{ ...position, timeOffset: 0 }] },
  }));
}

/**
 * Calls visit for each node that an event brings.
 * @param {Recorded} event
 * @param {(node: any, parentID?: number) => void} visit
 */
export function eachNode({ type, data }, visit) {
  /** @type {typeof visit} */
  const walk = (node, parentID) => {
    visit(node, parentID);
    for (const child of node.childNodes ?? []) walk(child, node.id);
  };
  if (type === EVENT.snapshot) walk(data.node);
  else if (isMutation({ type, data })) for (const { node, parentId } of data.adds ?? []) walk(node, parentId);
}

/** @param {{type: number, data: any}} event */
export const isMutation = ({ type, data }) => type === EVENT.change && data.source === SOURCE.mutation;

const CONNECTING_TAG = /^(link|meta|i?frame|fencedframe|embed|object)$/i;
const CONNECTING_ATTRIBUTE = /^(rel|http-equiv|src|srcdoc|data)$/i;

/**
 * The page's policy stops every request, but not the connection that a link hint or a frame opens ahead of one.
 * @param {Recorded[]} events
 */
function disconnect(events) {
  const connecting = new Set();
  /** @param {Record<string, unknown>} [attributes] */
  const strip = (attributes = {}) => {
    for (const [name, value] of Object.entries(attributes)) {
      if (CONNECTING_ATTRIBUTE.test(name) && value !== "stylesheet") delete attributes[name];
    }
  };
  for (const event of events) {
    eachNode(event, (node) => {
      if (!CONNECTING_TAG.test(node.tagName)) return;
      connecting.add(node.id);
      strip(node.attributes);
    });
    if (!isMutation(event)) continue;
    for (const { id, attributes } of event.data.attributes ?? []) if (connecting.has(id)) strip(attributes);
  }
}

const POINTER_ONLY = [SOURCE.mouseMove, SOURCE.mouse, SOURCE.touchMove, SOURCE.drag];

/**
 * Returns a timestamp for each state that the page was in, in order.
 * @param {Recorded[]} events
 */
export function stopsOf(events) {
  /** @param {Recorded} event */
  const shows = ({ type, data }) =>
    type === EVENT.change ? !POINTER_ONLY.includes(data.source) : type === EVENT.snapshot || data.tag === TAGS.popovers;
  const changes = [...new Set(events.filter(shows).map(({ timestamp }) => timestamp))];
  return changes.map((at, index) => Math.min(at + SETTLED_MS, (changes[index + 1] ?? Number.POSITIVE_INFINITY) - 1));
}

/**
 * Returns how many events had happened at a timestamp.
 * @param {Recorded[]} events
 * @param {number} at
 */
export const countAt = (events, at) => events.findLastIndex(({ timestamp }) => timestamp <= at) + 1;
