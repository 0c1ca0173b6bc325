/**
 * The CSS properties that animations drive, among the other fields of their keyframes.
 * @param {Animation[]} animations
 */
export const drivenBy = (animations) =>
  animations
    .flatMap(({ effect }) => /** @type {KeyframeEffect} */ (effect).getKeyframes().flatMap(Object.keys))
    .map((name) => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`));
