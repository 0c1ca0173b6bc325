// What an element is like by itself, as lists of short hashes.
import { stableId, testIdOf } from "../context/names.js";
import { isSecretField, withoutSecrets } from "../context/secrets.js";
import { textOf } from "../dom/text.js";
import { shortHash } from "./hashes.js";

const TELLING = /^(href|src|name|type|for|role|alt|title|placeholder|aria-label|d)$/;
// Scripts that are written without spaces are taken a character at a time.
const WORD = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]|[\p{L}\p{N}]+|[\p{S}\p{P}]/gu;

/**
 * The id or test id, which an author gave so that the element could be found.
 * @param {Element} element
 */
export const keyOf = (element) => (element.hasAttributes() && (testIdOf(element) ?? stableId(element))) || "";

/** @param {Element} element */
export function attributesOf(element) {
  if (!element.hasAttributes()) return [];
  const isChoice = () => element.matches("option,[type=radio],[type=checkbox]") && !isSecretField(element);
  return element
    .getAttributeNames()
    .filter((name) => TELLING.test(name) || (name === "value" && isChoice()))
    .map((name) => shortHash(`${name}=${element.getAttribute(name)?.slice(0, 300)}`.replace(/\?(t|v)=\w+$/, "")))
    .sort();
}

/**
 * A renamed class often keeps some of its parts.
 * @param {Element | null} element
 */
const classesOf = (element) =>
  [...new Set(element?.getAttribute("class")?.match(/[^\s_-]+/g))].slice(0, 12).map(shortHash);

/** @param {Element} element */
export function traitsOf(element) {
  const path = [];
  for (let at = element.parentElement; at && path.length < 8; at = at.parentElement) {
    path.push(shortHash(at.localName + keyOf(at)));
  }
  const inside = [];
  const walker = element.ownerDocument.createTreeWalker(element, NodeFilter.SHOW_ELEMENT);
  while (inside.length < 8 && walker.nextNode()) inside.push(shortHash(walker.currentNode.nodeName));
  const key = keyOf(element);
  return {
    key: key ? [shortHash(key)] : [],
    words: (withoutSecrets(textOf(element, 160)).toLowerCase().match(WORD) ?? []).slice(0, 24).map(shortHash),
    attributes: attributesOf(element),
    classes: classesOf(element),
    parent: classesOf(element.parentElement),
    child: classesOf(element.firstElementChild),
    path,
    inside,
  };
}
