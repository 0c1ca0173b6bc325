// A decision as this tab knows it: the accepted draft, and the edits that are still on their way.
import { showError } from "../forms.js";
import { Outbox } from "./outbox.js";

/**
 * @import {Control, Styles} from "../../../capture-js/tune/protocol.js"
 * @import {Draft} from "./outbox.js"
 *
 * @typedef {object} Definition See review/decision.go.
 * @property {string} title
 * @property {Control[]} controls
 * @property {boolean} [proposed]
 * @property {string} [bundle]
 * @property {import("../../../capture-js/protocol.js").Anchor & {page: {source: string, location: string}}} [anchor]
 */

export class Decision {
  peeking = false;
  /** Whether the last Save was stopped for want of pictures. */
  warned = false;
  /** @type {Outbox | undefined} A saved decision has none. */
  outbox;

  /**
   * @param {HTMLElement} item
   * @param {Draft} draft
   * @param {() => void} changed
   */
  constructor(item, draft, changed) {
    this.id = draft.id;
    this.item = item;
    this.draft = draft;
    /** @type {Definition} */
    this.definition = JSON.parse(item.dataset.definition ?? "");
    const action = this.form?.getAttribute("action");
    if (!action) return;
    this.outbox = new Outbox(action, (news) => {
      if (news.draft) this.accept(news.draft);
      if (news.refusal) showError(this.item, news.refusal);
      changed();
    });
  }

  get form() {
    return this.item.querySelector("form");
  }

  /** Answers and pushes can overtake each other. @param {Draft} draft */
  accept(draft) {
    if (draft.revision > this.draft.revision) this.draft = draft;
  }

  /** What a control shows, which follows the hand. @param {Control} control */
  valueOf({ id }) {
    return this.outbox?.edits.get(id)?.value ?? this.draft.values[id];
  }

  /**
   * The accepted values, or the baseline, in CSS. What nobody changed on a picked element is left to the app.
   * @param {boolean} [baseline]
   * @returns {Styles}
   */
  styles(baseline = this.peeking) {
    const { controls, proposed } = this.definition;
    const { values } = this.draft;
    return Object.fromEntries(
      controls
        .filter((control) => proposed || values[control.id] !== control.value)
        .map((control) => {
          const { property, unit = "", was } = control;
          const value = values[control.id];
          // The baseline is frozen, so its token is not looked up again.
          if (baseline) return [property, was ?? resolved(control, control.value) + unit];
          return [property, isToken(control, value) ? `var(${value})` : value + unit];
        }),
    );
  }
}

/** @param {Control} control @param {string} value */
export const isToken = (control, value) => resolved(control, value) !== value;

/** What a token stands for, and any other value as it is. @param {Control} control @param {string} value */
export const resolved = ({ tokens }, value) => tokens?.find(({ name }) => name === value)?.value ?? value;
