// Answers an agent's request to point with what the comment box holds.
import { hear, on, one } from "./dom.js";
import { t } from "./texts.js";

export function startRequests() {
  const draft = one("#draft");
  const answer = one("[data-answer]", draft);
  /** @type {HTMLTextAreaElement} */
  const box = one("textarea", draft);
  const usualPlaceholder = box.placeholder;
  const bare = one("#workspace").classList.contains("bare");
  /** @type {HTMLElement | null} */
  let chosen = null;

  /**
   * Enter answers only after Point, so that a note which is being typed never goes to the agent by surprise.
   * @param {HTMLElement | null} request
   */
  function choose(request) {
    chosen = request;
    box.placeholder = request ? t("answerOptional") : usualPlaceholder;
    answer.toggleAttribute("data-default", Boolean(request));
    answer.classList.toggle("primary", Boolean(request));
  }

  on("click", "[data-point]", (button) => {
    choose(button.closest(".request"));
    /** @type {HTMLElement | null} */ (document.querySelector("[data-mode=element][aria-pressed=false]"))?.click();
  });
  hear(document, "updated", () => chosen?.isConnected || choose(null));
  hear(draft, "htmx:config:request", ({ ctx }) => {
    if (ctx.request.body.get("intent") !== "answer") return;
    ctx.request.action = (chosen ?? one(".request")).dataset.answers;
    draft.dataset.done = t("answered");
  });
  if (bare) choose(one(".request"));
}
