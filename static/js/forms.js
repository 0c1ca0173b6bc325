// What every form does once htmx sends it: keeps its text until it is accepted, and says why if it is not.
import htmx from "htmx.org";
import { emit, hear, on, touch } from "./dom.js";
import { forget, remember, textBoxOf, versionTypedOn } from "./keep.js";
import { announce, dismissErrors, notify } from "./notices.js";
import { t } from "./texts.js";

export { htmx };

/**
 * Says why something failed: beside its form if that is still on show, else in a notice.
 * @param {Element} source
 * @param {string} text
 */
export function showError(source, text) {
  const slot = source.querySelector("[data-error]");
  if (slot && source.checkVisibility()) slot.textContent = text;
  else notify(text, { error: true });
}

/** @param {Element} source */
export function clearError(source) {
  source.querySelector("[data-error]")?.replaceChildren();
}

/** @param {string} html The server's answer to a refused request. */
export function reasonIn(html) {
  return new DOMParser().parseFromString(html, "text/html").querySelector("p")?.textContent ?? t("unreachable");
}

/** @param {HTMLFormElement} form */
function collapse(form) {
  const details = form.closest("details");
  if (!details) return;
  if (details.contains(document.activeElement)) details.querySelector("summary")?.focus();
  details.open = false;
}

/**
 * @param {HTMLFormElement} form
 * @param {string | undefined} sentText
 */
function accepted(form, sentText) {
  // What was typed while the request was under way has not been sent.
  if (textBoxOf(form)?.value === sentText) {
    forget(form);
    collapse(form);
  } else {
    remember(form, { rebase: true });
  }
  dismissErrors();
  if (form.dataset.done) announce(form.dataset.done);
  emit(form, "accepted");
}

/** @type {() => Promise<void>} */
let catchUp = async () => {};

/** @param {typeof catchUp} resync Brings the page up to date. It runs after each write, accepted or not. */
export function afterEachWrite(resync) {
  catchUp = resync;
}

/**
 * @param {HTMLFormElement} form
 * @param {string | undefined} sentText
 * @param {Response | undefined} response Undefined if the server could not be reached.
 */
async function settle(form, sentText, response) {
  if (!response) return showError(form, t("unreachable"));
  if (response.ok) accepted(form, sentText);
  await catchUp();
  if (response.status === 409 && form.isConnected) remember(form, { rebase: true });
  if (!response.ok) showError(form, reasonIn(await response.text()));
}

/** @type {((form: HTMLFormElement, body: FormData) => Promise<void>)[]} */
const preparations = [];

/** @param {typeof preparations[number]} step May add to the body of each form that is about to be sent. */
export function beforeEachWrite(step) {
  preparations.push(step);
}

/**
 * @param {HTMLFormElement} form
 * @param {RequestInit} request
 */
async function prepare(form, request) {
  for (const step of preparations) await step(form, /** @type {FormData} */ (request.body));
}

export function startForms() {
  hear(document, "htmx:config:request", ({ ctx }) => {
    const form = ctx.sourceElement;
    const version = versionTypedOn(form);
    if (version) ctx.request.body.set("version", version);
    ctx.sentText = textBoxOf(form)?.value;
  });

  hear(document, "htmx:before:request", ({ ctx }) => {
    const form = ctx.sourceElement;
    clearError(form);
    form.setAttribute("data-local-busy", "");
    // A live update can remove the form before the answer comes, and then its events no longer reach the document.
    const send = ctx.fetch;
    ctx.fetch = async (/** @type {string} */ url, /** @type {RequestInit} */ request) => {
      const response = await prepare(form, request)
        .then(() => send(url, request))
        .catch(() => undefined);
      form.removeAttribute("data-local-busy");
      if (response?.headers.has("HX-Redirect")) return response;
      settle(form, ctx.sentText, response);
      if (response?.ok) return response;
      // htmx would swap an error in, and says nothing of an abort.
      throw new DOMException("Refused", "AbortError");
    };
  });

  on("keydown", "[data-keep]", (box, event) => {
    // Safari ends composition before the key arrives, and marks that key with code 229.
    if (event.isComposing || event.keyCode === 229) return;
    // A phone's keyboard has no Shift+Enter, so there Enter breaks the line.
    const submits = event.ctrlKey || event.metaKey || !(event.shiftKey || touch.matches);
    if (event.key === "Enter" && submits) {
      event.preventDefault();
      box.form.requestSubmit(box.form.querySelector("[data-default]"));
    }
  });

  on("click", "details [data-cancel]", ({ form }) => {
    forget(form);
    clearError(form);
    collapse(form);
  });
}
