// Keeps the page at the task's latest revision. Pushed updates and resyncs are the same fragments, so a page that
// misses anything, for whatever reason, asks for what changed since its own revision.
import { all, emit, on, one } from "./dom.js";
import { afterEachWrite, htmx, reasonIn } from "./forms.js";
import { announce, notify } from "./notices.js";
import { definePlace } from "./place.js";
import { answerTo, fetchPart, inTask } from "./server.js";
import { isState, showState } from "./state.js";
import { follow } from "./stream.js";
import { t } from "./texts.js";

const MOST_IN_A_ROW = 2;

let revision = 0;
let queue = Promise.resolve();

/** @param {() => Promise<void>} step */
function inTurn(step) {
  queue = queue.then(step).catch(reportError);
  return queue;
}

/** @param {{target: Element, swap: string, text: string}} content */
async function show(content) {
  const workspace = one("#workspace");
  emit(workspace, "updating");
  await htmx.swap({ sourceElement: workspace, ...content });
  emit(workspace, "updated");
}

/**
 * @param {string} html
 * @param {number} to
 */
async function swap(html, to) {
  if (to <= revision) return;
  revision = to;
  if (isState(html)) showState(html);
  else await show({ target: one("#workspace"), swap: "none", text: html });
}

async function fetchChanges() {
  const url = inTask(`/changes?since=${revision}`);
  try {
    const response = await fetchPart(url);
    const html = await response.text();
    if (response.ok) await swap(html, Number(response.headers.get("Proofpin-Revision")));
    else notify(reasonIn(html), { error: true });
  } catch (error) {
    // The stream notices a lost connection too, and resyncs when it is back.
    if (!(error instanceof TypeError)) throw error;
  }
}

/** Lets the updates that some writes cause pile up, so that they are shown as one. @param {Promise<unknown>} writes */
export const holdUpdates = (writes) => inTurn(async () => void (await writes));

/** Resolves once the page shows every write that had been answered before the call. */
export const catchUp = () => inTurn(fetchChanges);

/**
 * Fetches a part of the page and swaps it in. Updates wait meanwhile, so the new part misses none of them.
 * @param {string} url
 * @param {Element} target
 * @param {"outerHTML" | "innerHTML"} style
 */
export function load(url, target, style) {
  target.setAttribute("data-local-busy", "");
  return inTurn(async () => {
    const { ok, html } = await answerTo(fetchPart(url));
    target.removeAttribute("data-local-busy");
    if (!ok) return void notify(reasonIn(html), { error: true });
    if (target.isConnected) await show({ target, swap: style, text: html });
  });
}

/** @type {import("./stream.js").Update[]} */
const arrived = [];

/** Applies the pushed updates. Where several have piled up, one resync is less work than all of them. */
async function applyArrived() {
  const updates = arrived.splice(0).filter(({ to }) => to > revision);
  if (updates.filter(({ html }) => !isState(html)).length > MOST_IN_A_ROW) return fetchChanges();
  for (const { from, to, html } of updates) await (from > revision ? fetchChanges() : swap(html, to));
}

/** @param {import("./stream.js").News} news */
function receive(news) {
  if ("connected" in news) {
    const offline = one("[data-offline]");
    const wasOnline = offline.hidden;
    if (offline.hidden !== news.connected) announce(t(news.connected ? "online" : "offline"));
    if (!offline.hidden && news.connected) emit(document, "reconnected");
    offline.hidden = news.connected;
    // A stream also ends when access is taken away, and only the answer to a request can say so.
    if (news.connected || wasOnline) catchUp();
  } else if ("task" in news && news.task === one("#workspace").dataset.task) {
    if (arrived.push(news) > 1) return;
    if (isState(news.html)) inTurn(applyArrived);
    // A timer runs after the messages that are already waiting, so a page that is behind sees them all at once.
    else setTimeout(() => inTurn(applyArrived));
  }
}

export function startLive() {
  const { task = "", events, worker = "", person, revision: rendered } = one("#workspace").dataset;
  revision = Number(rendered);
  definePlace();
  afterEachWrite(catchUp);
  // The query makes another person, or another language, get a stream of its own.
  const url = `${events}?for=${person}&in=${document.documentElement.lang}`;
  if ("SharedWorker" in window) {
    const { port } = new SharedWorker(worker, { name: url });
    port.onmessage = ({ data }) => receive(data);
    port.postMessage(task);
    addEventListener("pagehide", () => port.postMessage(null));
    addEventListener("pageshow", ({ persisted }) => persisted && port.postMessage(task));
  } else {
    follow(url, [task], receive);
  }
  on("click", "a[data-more]", (link, event) => {
    event.preventDefault();
    load(link.dataset.more, link.closest("li"), "outerHTML");
  });
  // After the first paint, so that a long list does not delay it.
  requestAnimationFrame(() => setTimeout(() => all("[data-at-once]").map((link) => link.click())));
  // A phone freezes the tabs that it does not show.
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
}
