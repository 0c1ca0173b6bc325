// A shared worker. Browsers allow six connections to a host, so all tabs share this one stream.
import { follow } from "../js/stream.js";

const worker = /** @type {{name: string, onconnect: (event: MessageEvent) => void}} */ (/** @type {unknown} */ (self));

/** @type {Map<MessagePort, string>} The task that each tab shows. */
const tabs = new Map();
let followed = "";
let stop = () => {};
/** @type {import("../js/stream.js").News} */
let state = {};

/** @param {import("../js/stream.js").News} news */
function tell(news) {
  if ("connected" in news) state = news;
  for (const [tab, task] of tabs) if (!("task" in news) || news.task === task) tab.postMessage(news);
}

/** The stream names the open tasks, so that the server knows which have someone looking at them. */
function followOpenTasks() {
  const tasks = [...new Set(tabs.values())].sort();
  if (tasks.join() === followed) return;
  followed = tasks.join();
  stop();
  state = {};
  if (followed) stop = follow(worker.name, tasks, tell);
}

worker.onconnect = ({ ports: [tab] }) => {
  tab.onmessage = ({ data: task }) => {
    if (task) tabs.set(tab, task);
    else tabs.delete(tab);
    followOpenTasks();
    // A tab that joins an open stream must resync too.
    tab.postMessage(state);
  };
};
