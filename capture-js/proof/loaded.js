// What a page had fetched, built and stored when a note was made.
import { digest } from "./digest.js";

/** @typedef {{elements: number, requests: string[]}} Loaded */

// Later requests are the person's doing, or a poll's.
const LOADING_LASTS = 4000;

export const resources = () =>
  /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType("resource")).filter(
    ({ name }) => !name.includes("/__proofpin/"),
  );

/** @returns {Loaded} */
export function loadedSoFar() {
  const data = resources().filter(
    ({ initiatorType, startTime }) => /fetch|xmlhttp/.test(initiatorType) && startTime < LOADING_LASTS,
  );
  return {
    elements: document.getElementsByTagName("*").length,
    requests: [...new Set(data.map(({ name }) => digest(new URL(name).pathname)))].slice(0, 20),
  };
}

/** Differs once the app has stored something new, such as that a banner was dismissed. */
export function storedNames() {
  try {
    const cookies = document.cookie.split("; ").map((cookie) => cookie.split("=")[0]);
    return digest([...Object.keys(localStorage), ...Object.keys(sessionStorage), ...cookies].sort().join());
  } catch {
    return ""; // The browser can deny a frame its storage.
  }
}
