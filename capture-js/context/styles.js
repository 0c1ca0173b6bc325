import { hasOwnText, shorten } from "../dom/text.js";
import { styleOf } from "../dom/tree.js";
import { withoutSecrets } from "./secrets.js";

const TYPE = ["color", "font-size", "font-weight", "line-height", "font-family", "text-align", "text-overflow"];
const BOX = ["display", "position", "padding", "margin", "background-color", "border", "border-radius", "box-shadow"];
const EFFECTS = ["overflow", "opacity", "transform", "z-index"];
const LAYOUT = ["flex-direction", "justify-content", "align-items", "gap", "grid-template-columns"];
// Tailwind puts four of these before every shadow.
const UNSEEN_SHADOW = /rgba\(0, 0, 0, 0\) 0px 0px 0px 0px(, |$)/g;
const UNREMARKABLE =
  /^(|none|normal|auto|static|visible|start|clip|row|block|inline|0px.*none.*|0px|0px solid.*|1|400|rgba\(0, 0, 0, 0\))$/;

/**
 * Returns the few computed styles that explain how an element looks, without those at their usual values.
 * @param {Element} element
 */
export function stylesOf(element) {
  const style = styleOf(element);
  const hasText = element.matches("input,select,textarea,button,a") || hasOwnText(element);
  const names = [
    ...(hasText ? TYPE : []),
    ...BOX,
    ...(/flex|grid/.test(style.display) ? LAYOUT : []),
    ...(element.closest("svg") ? ["fill", "stroke"] : []),
    ...EFFECTS,
  ];
  const values = names.map((name) => {
    const value = style.getPropertyValue(name).replace(UNSEEN_SHADOW, "");
    return [name, shorten(name === "font-family" ? value.split(",")[0] : withoutSecrets(value), 100)];
  });
  return Object.fromEntries(values.filter(([, value]) => !UNREMARKABLE.test(value)));
}
