// Writes the copy as XML text. No node is made, so no image loads, no custom element runs and no policy objects.
import { embedImages, refetch } from "./assets.js";
import { declare, escapeXml, HTML, SVG } from "./dom.js";
import { lostIn, pin } from "./styles.js";
import { fixViewportUnits } from "./support.js";

/**
 * @import {Copy} from "./copy.js"
 * @import {Job} from "./job.js"
 */

const XML_NAME = /^[a-z_][\w.-]*$/i;
const BULKY = /^(d|points|href|src|values?|class|placeholder|alt|d?[xy]|transform)$/;
const LEFT_OUT = /^(style|xmlns|srcdoc|autofocus|on[a-z]+|is-\d+)$/;

export class Writer {
  /** The rules for pseudo-elements. */
  css = "";
  /** Gradients, symbols and the like that the copy refers to. @type {Map<string, Element>} */
  #references = new Map();
  #written = new Set();
  #pseudoOwners = 0;

  /** @param {Job} job */
  constructor(job) {
    this.job = job;
  }

  /** @param {Copy} copy @param {string | null} [parentNamespace] @returns {string} */
  write(copy, parentNamespace) {
    const { element } = copy;
    const namespace = element.namespaceURI ?? HTML;
    const tag = XML_NAME.test(copy.tag) ? copy.tag : "span";
    const style = this.#style(copy);
    const attributes = this.#attributes(copy);
    let markup = `<${tag}`;
    if (namespace !== parentNamespace) attributes.xmlns = namespace;
    if (style) attributes.style = style;
    for (const name in attributes) {
      const value = attributes[name];
      if (value !== null) markup += ` ${name}="${escapeXml(value)}"`;
    }
    markup += ">";
    for (const child of copy.children)
      markup += typeof child === "string" ? escapeXml(child) : this.write(child, namespace);
    return `${markup}${copy.markup ?? ""}</${tag}>`;
  }

  /** @param {Copy} copy */
  #attributes({ element, attributes, hollow, computed }) {
    /** @type {Record<string, string | null>} */
    const own = {};
    const isSvg = element.namespaceURI === SVG;
    for (const written of element.getAttributeNames()) {
      const name = written === "xlink:href" ? "href" : written;
      if (!XML_NAME.test(name) || LEFT_OUT.test(name)) continue;
      const value = element.getAttribute(written) ?? "";
      // Libraries keep bulky data in attributes that draw nothing.
      if (value.length > 500 && !BULKY.test(name)) continue;
      own[name] = value;
      if (!isSvg) continue;
      if (name === "href" && !/^(a|image)$/.test(element.localName) && value) {
        this.#references.set(value, element);
        own[name] = value.slice(Math.max(0, value.indexOf("#")));
      } else this.#noteReferences(value, element);
    }
    if (own.id && !hollow) this.#written.add(own.id);
    // The page's rules do not reach into a shadow tree.
    if (computed && element.getRootNode() !== element.ownerDocument) own.class = null;
    return Object.assign(own, attributes);
  }

  /** @param {Copy} copy */
  #style(copy) {
    const element = /** @type {HTMLElement} */ (copy.element);
    const inline = element.hasAttribute("style") ? (element.style?.cssText ?? "") : "";
    pin(copy, "", lostIn(inline));
    /** @param {string} css */
    const embed = (css) => {
      this.#noteReferences(css, element);
      const shown = css.includes("url(") && this.job.isNear(element);
      return shown ? embedImages(this.job, css, element.baseURI) : css;
    };
    for (const pseudo in copy.pseudos) {
      copy.attributes["is-owner"] ??= `${this.#pseudoOwners++}`;
      this.css += `[is-owner="${copy.attributes["is-owner"]}"]${pseudo}{${embed(declare(copy.pseudos[pseudo]))}}`;
    }
    return embed(fixViewportUnits(this.job, inline) + declare(copy.pins));
  }

  /** @param {string} css @param {Element} user */
  #noteReferences(css, user) {
    if (css.includes("url("))
      for (const [, id] of css.matchAll(/url\(["']?(#[^"')]+)/g)) this.#references.set(id, user);
  }

  /** Writes the definitions that are outside the copy, such as the icons of a sprite. @param {string} css */
  definitions(css) {
    this.#noteReferences(css, this.job.page.documentElement);
    let markup = "";
    const files = new Set();
    // The map grows during the loop when one definition uses another.
    for (const [address, user] of this.#references) {
      const [file, id] = address.split("#");
      if (file && !files.has(file)) markup += this.job.later(this.#sprite(file, user));
      files.add(file);
      const definition = !file && /** @type {Document} */ (user.getRootNode()).getElementById(id);
      if (!definition || definition.namespaceURI !== SVG || this.#written.has(id)) continue;
      const text = new XMLSerializer().serializeToString(definition);
      for (const [, inner] of text.matchAll(/(?:url\(|href=")(#[^")]+)/g)) this.#references.set(inner, definition);
      markup += text;
    }
    return markup;
  }

  /** @param {string} file @param {Element} user */
  async #sprite(file, user) {
    const shows = this.job.shows(user);
    try {
      const response = await refetch(new URL(file, user.baseURI).href);
      return /<svg[\s>].*<\/svg>/s.exec(response.ok ? await response.text() : "")?.[0] ?? "";
    } catch {
      if (shows) this.job.miss("image", file);
      return "";
    }
  }
}
