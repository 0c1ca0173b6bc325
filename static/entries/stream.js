// A shared worker. Browsers allow six connections to a host, so all tabs share this one stream.
import { follow } from "../js/stream.js";

const worker = /** @type {{name: string, onconnect: (event: MessageEvent) => void}} */ (/** @type {unknown} */ (self));
const tabs = new BroadcastChannel(worker.name);

/** @type {import("../js/stream.js").News} */
let state = {};

follow(worker.name, (news) => {
  if ("connected" in news) state = news;
  tabs.postMessage(news);
});

// A tab that joins later must resync too.
worker.onconnect = ({ ports }) => ports[0].postMessage(state);
