import { Survey } from "../anchors/survey.js";
import { EDITS, isOurDoing } from "../dom/tree.js";

/** Surveys the page while a person is still pointing, so that neither the comment box nor the picture waits for it. */
export class Groundwork {
  #roots;
  #survey = new Survey();
  #edits = new MutationObserver((records) => this.#check(records));

  /** @param {import("../dom/tree.js").Root[]} roots */
  constructor(roots) {
    this.#roots = roots;
  }

  /** Returns a survey of the page as it is now. */
  survey() {
    this.#check(this.#edits.takeRecords());
    for (const root of this.#roots) this.#edits.observe(root, EDITS);
    this.#survey.content(document);
    return this.#survey;
  }

  end() {
    this.#edits.disconnect();
    this.#survey = new Survey();
  }

  /** @param {MutationRecord[]} records */
  #check(records) {
    if (!records.every(isOurDoing)) this.end();
  }
}
