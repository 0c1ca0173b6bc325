// An SVG image loads nothing, so every file that it uses goes into it as a data: URL.

/** @import {Job} from "./job.js" */

const PATIENCE = 4000;

/** @type {WeakMap<Document, Map<string, Promise<string>>>} */
const files = new WeakMap();

/** Fetches the version of a file that the page got. @param {string} url @param {RequestMode} [mode] */
export const refetch = (url, mode) => fetch(url, { mode, cache: "force-cache", signal: AbortSignal.timeout(PATIENCE) });

/**
 * @param {Job} job
 * @param {string} url
 * @returns {Promise<string>} Empty when the server has no such file. It rejects when scripts may not read it.
 */
export function dataUrl({ page }, url) {
  const known = files.get(page) ?? new Map();
  files.set(page, known);
  if (!known.has(url)) {
    known.set(url, download(url));
    known.get(url).catch(() => known.delete(url));
  }
  return known.get(url);
}

/** @param {string} url */
async function download(url) {
  const response = await refetch(url);
  if (!response.ok) return "";
  const blob = await response.blob();
  return encode(blob.slice(0, blob.size, /^[\w/+.-]*/.exec(blob.type)?.[0]));
}

/** @param {Blob} blob @returns {Promise<string>} */
export function encode(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}

export const CSS_URL = /url\(\s*(?:"((?:\\.|[^"\\])*)"|'([^']*)'|([^)\s]*))\s*\)/g;

/** Whether CSS refers to a file. @param {string} css */
const usesFile = (css) => /url\((?!\s*["']?(data:|#))/.test(css);

/** @param {string} address As CSS writes it. @param {string} base */
export const resolve = (address, base) => URL.parse(address.replace(/\\(.)/g, "$1"), base)?.href ?? "";

/** Puts the images that CSS refers to into it. @param {Job} job @param {string} css @param {string} base */
export function embedImages(job, css, base) {
  if (!usesFile(css)) return css;
  return css.replace(CSS_URL, (whole, double, single, bare) => {
    const address = double ?? single ?? bare;
    return /^(data:|#|$)/.test(address) ? whole : `url("${embedImage(job, resolve(address, base))}")`;
  });
}

/** @param {Job} job @param {string} url */
export function embedImage(job, url) {
  const [file, fragment] = url.split("#");
  const embedded = dataUrl(job, file).catch(() => {
    job.miss("image", file);
    return "";
  });
  return job.later(embedded) + (fragment ? `#${fragment}` : "");
}
