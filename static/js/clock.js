/**
 * Writes a time in a recording or a video, as in 1:07.25.
 * @param {number} time Milliseconds.
 */
export const clock = (time) =>
  `${Math.floor(time / 60_000)}:${(Math.floor((time % 60_000) / 10) / 100).toFixed(2).padStart(5, "0")}`;
