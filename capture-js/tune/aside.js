// Sets the open decisions aside, for whatever must see the page as its own code has it.

/** @type {Map<string, import("./override.js").Override>} By decision. It is empty until something is tuned. */
export const overrides = new Map();

/** Whether a decision's values are laid over the page. */
export const isTuned = () =>
  [...overrides.values()].some(({ elements, styles }) => elements.length && Object.keys(styles).length);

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
