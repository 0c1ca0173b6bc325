/**
 * @typedef {{task: string, from: number, to: number, html: string}} Update
 * @typedef {Update | {connected: boolean} | {}} News The empty one is a heartbeat.
 */

// Three of the server's heartbeats.
const SILENCE = 45_000;
const RETRY_AFTER = 500;

/**
 * Reads the server's stream for ever. EventSource alone gives up after an HTTP error, and misses a dead network.
 * @param {string} url
 * @param {(news: News) => void} tell
 */
export function follow(url, tell) {
  const source = new EventSource(url);
  let watchdog = setTimeout(reconnect, SILENCE);
  function reconnect() {
    clearTimeout(watchdog);
    source.close();
    tell({ connected: false });
    setTimeout(() => follow(url, tell), RETRY_AFTER);
  }
  source.onerror = reconnect;
  source.onopen = () => tell({ connected: true });
  source.onmessage = ({ data }) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(reconnect, SILENCE);
    tell(JSON.parse(data));
  };
}
