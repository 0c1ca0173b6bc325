/**
 * @typedef {{task: string, from: number, to: number, html: string}} Update
 * @typedef {Update | {connected: boolean} | {}} News The empty one is a heartbeat.
 */

// Three of the server's heartbeats.
const SILENCE = 45_000;
const RETRY_AFTER = 500;

/**
 * Reads the server's stream until it is stopped. EventSource alone gives up after an HTTP error, and misses a dead
 * network.
 * @param {string} url
 * @param {Iterable<string>} tasks
 * @param {(news: News) => void} tell
 */
export function follow(url, tasks, tell) {
  const address = url + [...tasks].map((task) => `&task=${task}`).join("");
  /** @type {EventSource} */
  let source;
  let timer = 0;

  function stop() {
    clearTimeout(timer);
    source.close();
  }

  function reconnect() {
    stop();
    tell({ connected: false });
    timer = setTimeout(connect, RETRY_AFTER);
  }

  function connect() {
    source = new EventSource(address);
    timer = setTimeout(reconnect, SILENCE);
    source.onerror = reconnect;
    source.onopen = () => tell({ connected: true });
    source.onmessage = ({ data }) => {
      clearTimeout(timer);
      timer = setTimeout(reconnect, SILENCE);
      tell(JSON.parse(data));
    };
  }

  connect();
  return stop;
}
