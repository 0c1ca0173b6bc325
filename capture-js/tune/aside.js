// Sets the open decisions aside, for whatever must see the page as its own code has it.

/** @type {Map<string, import("./override.js").Override>} By decision. It is empty until something is tuned. */
export const overrides = new Map();

/** Whether a decision's values are laid over an element, what holds it, or what it holds. @param {Element} element */
export const isTuned = (element) =>
  [...overrides.values()].some(
    ({ elements, styles }) =>
      Object.keys(styles).length && elements.some((each) => each.contains(element) || element.contains(each)),
  );

/**
 * @param {import("./override.js").Override} [except]
 * @returns {() => void} Brings them back.
 */
export function setAside(except) {
  const resumes = [...overrides.values()].filter((each) => each !== except).map((each) => each.pause());
  return () => {
    for (const resume of resumes) resume();
  };
}

/**
 * @template T
 * @param {() => T} read
 */
export function untuned(read) {
  const resume = setAside();
  try {
    return read();
  } finally {
    resume();
  }
}
