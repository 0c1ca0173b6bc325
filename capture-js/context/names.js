// Tells names that a person wrote from those that a build or a library made up, which change without notice.

const TEST_IDS = ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"];

const GENERATED_ID =
  /[:«»]|(^|-)_[rR]_|^(radix|headlessui|react-aria|react-select|mui|mantine|base-ui|reka|bits|downshift|rc|el-id|cdk|mat|ember|v|pv_id|ext|ui-id|yui|id)[-_]?(.*\d|$)|^\d|\d{4}/;
const GENERATED_CLASS =
  /^(css|sc|jsx|jss|svelte|astro|emotion|makeStyles|ng|s)-|^jss\d|^_|__[\w-]{5,6}$(?<=[\dA-Z].{0,5})/;
const STATE_CLASS = /^(is-|has-)|^(active|hover|focus|focused|focus-visible|open|show|selected|visible|hidden)$/;
// Utility classes say how a thing looks, which is what a note asks to change.
const UTILITY_CLASS =
  /[:[/!.]|^-?([mp][trblxyse]?|[whz]|d|gap|space|min|max|size|text|font|bg|border|rounded|shadow|items|justify|self|align|flex|grid|col|leading|tracking|opacity|overflow|top|left|right|bottom|inset|ring|transition|duration|cursor|inline|whitespace|shrink|grow|basis|outline|select|pointer-events|aspect|object|line-clamp|order|ease|delay|animate|backdrop|fill|stroke|place|divide|translate|rotate|scale)-|^(flex|grid|block|inline|relative|absolute|fixed|sticky|border|rounded|shadow|truncate|transition|group|peer|grow|shrink|uppercase|capitalize|underline|italic|sr-only)$/;

/**
 * A hash mixes letters with digits, or capitals with small letters, more than words do.
 * @param {string} name
 */
const hasHash = (name) =>
  name.split(/[-_]/).some((part) => {
    if (part.length < 5) return false;
    return (
      /\d[a-z]+\d|[a-z]\d+[a-z]{2}|^\d+[a-z]{3}|[a-z]\d{3}/i.test(part) ||
      ((part.match(/[A-Z]/g)?.length ?? 0) * 3 >= part.length && /^[a-z].*[A-Z]|[A-Z]{2}[a-z]/.test(part))
    );
  });

/** @param {Element} element */
export function stableId(element) {
  // A form's `id` property can be one of its fields.
  const id = element.getAttribute("id");
  return id && id.length <= 80 && !GENERATED_ID.test(id) && !hasHash(id) ? id : undefined;
}

/** @param {Element} element */
export const stableClasses = (element) =>
  [...element.classList].filter(
    (name) =>
      name.length <= 60 &&
      !GENERATED_CLASS.test(name) &&
      !STATE_CLASS.test(name) &&
      !UTILITY_CLASS.test(name) &&
      !hasHash(name),
  );

/**
 * Returns an element's test id as a selector.
 * @param {Element} element
 */
export function testIdOf(element) {
  const name = TEST_IDS.find((attribute) => element.hasAttribute(attribute));
  return name && attributeSelector(element, name);
}

/**
 * @param {Element} element
 * @param {string} name
 */
export function attributeSelector(element, name) {
  const value = element.getAttribute(name);
  return value && value.length <= 100 && !/\p{Cc}/u.test(value) ? `[${name}=${JSON.stringify(value)}]` : undefined;
}
