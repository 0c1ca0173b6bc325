// Ties the cards in the panel to the numbered markers in the page.
import { frame, fromPage, toPage } from "./bridge.js";
import { currentRoute, goTo } from "./browsing.js";
import { all, emit, hear, on, opensElsewhere } from "./dom.js";
import { setDrawer } from "./panel.js";
import { showTab } from "./tabs.js";

/** @typedef {import("../../capture-js/protocol.js").Marker & {anchor: {page: {location: string}, moment?: {clip?: string}}}} Marker */

/** @type {WeakMap<Element, {json: string, marker: Marker}>} */
const parsed = new WeakMap();

/** @param {HTMLElement} card */
function markerOf(card) {
  const json = card.dataset.marker ?? "";
  if (parsed.get(card)?.json !== json) parsed.set(card, { json, marker: JSON.parse(json) });
  return /** @type {{marker: Marker}} */ (parsed.get(card)).marker;
}

const cardsOfSource = () =>
  all("[data-marker]").filter((card) => markerOf(card).anchor.page.location === frame.dataset.location);

/** @param {string} id */
const cardOf = (id) => document.getElementById(`pending-${id}`) ?? document.getElementById(`note-${id}`);

let shown = "";

/** @param {boolean} [again] Whether the page may have lost what it was sent. */
function showMarkers(again) {
  // What a rewound note points at is expected to have gone from the live page.
  const markers = cardsOfSource()
    .map(markerOf)
    .filter(({ anchor }) => !anchor.moment?.clip);
  const summary = markers.map(({ id, sent }) => `${id}${sent}`).join();
  // A page that never has a marker never loads the code for them.
  if (summary !== shown || (again && summary)) toPage("markers", { markers });
  shown = summary;
}

/** @param {HTMLElement} card */
function showCard(card) {
  showTab("notes");
  setDrawer(true);
  card.focus();
  card.scrollIntoView({ block: "nearest" });
}

/** @param {Marker} marker */
const reveal = (marker) => (marker.anchor.moment?.clip ? emit(frame, "clip", marker) : toPage("reveal", { marker }));

export function startMarkers() {
  /** @type {Marker | undefined} */
  let awaited = frame.dataset.reveal && JSON.parse(frame.dataset.reveal);
  /** @type {string[]} */
  let onThisPage = [];

  fromPage("page", () => {
    showMarkers(true);
    if (awaited) reveal(awaited);
    awaited = undefined;
  });
  hear(document, "updated", () => showMarkers());
  fromPage("placed", ({ found, gone }) => {
    onThisPage = [...found, ...gone];
    for (const card of cardsOfSource()) card.toggleAttribute("data-local-gone", gone.includes(markerOf(card).id));
  });
  hear(frame, "unloaded", () => {
    onThisPage = [];
  });
  fromPage("marker", ({ id }) => {
    const card = cardOf(id);
    if (card) showCard(card);
  });

  on("click", "[data-marker] [data-jump]", (link, event) => {
    const marker = markerOf(link.closest("[data-marker]"));
    // The link itself opens a note of another source.
    if (marker.anchor.page.location !== frame.dataset.location || opensElsewhere(event)) return;
    event.preventDefault();
    setDrawer(false);
    if (marker.anchor.moment || onThisPage.includes(marker.id) || marker.anchor.page.route === currentRoute())
      return reveal(marker);
    awaited = marker;
    goTo(marker.anchor.page.route);
  });
}
