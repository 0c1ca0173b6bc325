import { boxOf, touches } from "./dom.js";

/** @import {Rect, Undrawn} from "../protocol.js" */

/** How far outside the region a box is still drawn, for its shadow or outline. */
const BLEED = 40;

// Page text cannot guess it, and it never reaches the picture.
const TICKET = `ticket${Math.random().toString(36).slice(2)}`;

/** One picture in the making. The page is read in one go; what must be awaited stands in the markup as a ticket. */
export class Job {
  /** @type {Promise<string>[]} */
  #awaited = [];

  /**
   * @param {Document} page
   * @param {Rect} clip
   * @param {number} density
   * @param {Undrawn[]} undrawn Shared with the jobs that draw the page's frames.
   */
  constructor(page, clip, density, undrawn) {
    this.page = page;
    this.view = /** @type {Window & typeof globalThis} */ (page.defaultView);
    this.clip = clip;
    this.reach = {
      x: clip.x - BLEED,
      y: clip.y - BLEED,
      width: clip.width + 2 * BLEED,
      height: clip.height + 2 * BLEED,
    };
    this.density = density;
    this.undrawn = undrawn;
  }

  /** @param {Promise<string>} markup */
  later(markup) {
    return `${TICKET}-${this.#awaited.push(markup) - 1}-`;
  }

  /** Replaces the tickets in markup. @param {string} markup */
  async redeem(markup) {
    const values = await Promise.all(this.#awaited);
    return markup.replace(new RegExp(`${TICKET}-(\\d+)-`, "g"), (_, index) => values[index]);
  }

  /** @param {Element} element */
  isNear(element) {
    return touches(boxOf(element), this.reach);
  }

  /** @param {Element} element */
  shows(element) {
    const visible = element.checkVisibility?.({ opacityProperty: true, visibilityProperty: true }) ?? true;
    return visible && touches(boxOf(element), this.clip);
  }

  /** Notes something that the picture lacks. @param {Undrawn["kind"]} kind @param {string} name */
  miss(kind, name) {
    // A query may hold a secret, and the label goes to the agent.
    const label = name.replace(/^(\w+:\/\/)(?:[^/]*@)?([^?#]*).*/s, "$1$2").slice(0, 120);
    if (!this.undrawn.some((known) => known.kind === kind && known.label === label)) this.undrawn.push({ kind, label });
  }
}
