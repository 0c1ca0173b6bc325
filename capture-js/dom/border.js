export const SIDES = ["top", "right", "bottom", "left"];

/**
 * Names the property that gives a border its colour. A side without width keeps another colour, which nobody sees.
 * @param {CSSStyleDeclaration} style
 */
export function borderColorOf(style) {
  const side = SIDES.find((each) => Number.parseFloat(style.getPropertyValue(`border-${each}-width`)) > 0);
  return side && `border-${side}-color`;
}
