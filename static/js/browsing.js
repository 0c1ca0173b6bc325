// The address bar and the history buttons.
import { frame, fromPage, toPage } from "./bridge.js";
import { all, emit, on, one, showInAddress } from "./dom.js";
import { isConnected } from "./lost.js";
import { notify } from "./notices.js";
import { postTo } from "./server.js";
import { t } from "./texts.js";

const VISIT_DELAY = 400;

/** The route that the page last reported. */
export const currentRoute = () => frame.dataset.route ?? "/";

/** @param {string} route */
export function goTo(route) {
  emit(frame, "browsed");
  if (isConnected()) toPage("navigate", { route });
  else frame.src = frame.dataset.origin + route;
}

/**
 * Returns the route that a typed address means, or undefined if it is another site's.
 * @param {string} typed
 */
function routeOf(typed) {
  const { origin = "", location: source = "" } = frame.dataset;
  const host = source.replace(/^https?:\/\//, "");
  const address = typed.startsWith(host) ? source + typed.slice(host.length) : typed;
  const url = URL.parse(address, origin + (/^[?#]/.test(typed) ? currentRoute() : "/"));
  if (url?.origin === origin || url?.origin === source) return url.pathname + url.search + url.hash;
}

let visitTimer = 0;

/** Makes a reload of this tab, and the next start of Proofpin, come back to the route. */
function rememberRoute() {
  const { source = "", visits } = frame.dataset;
  showInAddress({ note: undefined, source, route: currentRoute() });
  if (!visits) return;
  // A visit that is not recorded costs nothing but the place.
  const body = new URLSearchParams({ route: currentRoute() });
  postTo(visits, body, { keepalive: true }).catch(() => {});
}

export function startBrowsing() {
  for (const item of all(`#sources [data-source="${frame.dataset.source}"]`)) item.dataset.localCurrent = "";
  const address = /** @type {HTMLInputElement} */ (one("#address [name=route]"));
  // A recording or a video has no address bar.
  if (!address) return;
  let typing = false;
  let remembered = "";

  fromPage("page", ({ route, back, forward }) => {
    frame.dataset.route = route;
    if (!typing) address.value = route;
    one("[data-go=back]").toggleAttribute("disabled", !back);
    one("[data-go=forward]").toggleAttribute("disabled", !forward);
    if (route === remembered) return;
    remembered = route;
    clearTimeout(visitTimer);
    visitTimer = setTimeout(() => {
      visitTimer = 0;
      rememberRoute();
    }, VISIT_DELAY);
  });
  // A reload reads the address before `pagehide`.
  addEventListener("beforeunload", () => visitTimer && rememberRoute());

  address.oninput = () => {
    typing = true;
  };
  address.onfocus = () => address.select();
  address.onblur = () => {
    if (!typing) address.value = currentRoute();
  };
  address.onkeydown = (event) => {
    if (event.key !== "Escape") return;
    typing = false;
    address.value = currentRoute();
  };
  on("submit", "#address", (_, event) => {
    event.preventDefault();
    const route = routeOf(address.value.trim());
    if (!route) return notify(t("otherSite"), { error: true });
    typing = false;
    goTo(route);
  });

  on("click", "[data-go]", ({ dataset }) => {
    emit(frame, "browsed");
    if (isConnected()) toPage("navigate", { to: dataset.go });
    else goTo(currentRoute());
  });
}
