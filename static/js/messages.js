// The schema of each message from the framed page, as far as the chrome reads it. The server checks the rest.

/** @typedef {(value: any) => boolean} Check */

/** @type {Check} */
export const isText = (value) => typeof value === "string";

/** @type {(check: Check) => Check} */
export const optional = (check) => (value) => value === undefined || check(value);

/** @type {(check: Check) => Check} */
export const listOf = (check) => (value) => Array.isArray(value) && value.every(check);

/** @type {(fields: Record<string, Check>) => Check} */
export const shape = (fields) => (value) =>
  value instanceof Object && Object.entries(fields).every(([name, check]) => check(value[name]));

/** @type {(...allowed: unknown[]) => Check} */
export const oneOf =
  (...allowed) =>
  (value) =>
    allowed.includes(value);

/** @type {Check} */
const isRoute = (value) => isText(value) && value.startsWith("/");

const isRect = shape({
  x: Number.isFinite,
  y: Number.isFinite,
  width: Number.isFinite,
  height: Number.isFinite,
});

export const isPicture = optional((png) => png instanceof ArrayBuffer);
const MODES = ["element", "text", "region"];

/** @type {Record<string, Check>} A module adds the checks of its own messages before it listens to them. */
export const checks = {
  page: shape({ route: isRoute, title: isText, born: Number.isFinite }),
  leaving: shape({ url: optional((url) => isText(url) && /^https?:\/\//.test(url)) }),
  mode: shape({ mode: oneOf(null, ...MODES) }),
  shortcut: shape({ key: isText }),
  candidate: shape({ label: isText }),
  picked: shape({
    pick: Number.isFinite,
    anchor: shape({
      kind: oneOf(...MODES),
      page: shape({ route: isRoute }),
      bounds: isRect,
      clip: isRect,
      elements: listOf(shape({ label: isText })),
      text: optional(shape({ quote: isText })),
    }),
  }),
  picture: shape({
    pick: Number.isFinite,
    png: isPicture,
    undrawn: optional(listOf(shape({ kind: isText, label: isText }))),
  }),
  placed: shape({ found: listOf(isText), gone: listOf(isText) }),
  marker: shape({ id: isText }),
};

/**
 * Returns a message if it is of a known type and passes that type's check.
 * @param {{type: string, body: any} | undefined} message
 */
export function checked(message) {
  return message && Object.hasOwn(checks, message.type) && checks[message.type](message.body) ? message : undefined;
}
