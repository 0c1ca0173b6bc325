/** @param {number} [duration] Milliseconds. */
export const sleep = (duration) => new Promise((resolve) => setTimeout(resolve, duration));
