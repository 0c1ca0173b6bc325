// Parameters that defeat caches or track visits. `t` and `v` also name tabs and videos, so their values decide.
const NOISE =
  /^(_|_t|_ts|_v|_rsc|cb|cache|cache_?bust(er)?|bust|no_?cache|rand|random|rnd|timestamp|utm_\w+|fbclid|gclid)$/i;
const STAMP = /^(t|ts|time|v|ver|version|rev|r|hash|reload)$/i;
const STAMP_VALUE = /^(\d{9,}|0\.\d{6,}|(?=.*[a-f])(?=.*\d)[\da-f]{7,})$/i;

/**
 * Tells whether two routes show the same page. `#/cart` and `#!cart` are pages; `#reviews` is a place on one.
 * @param {string} a
 * @param {string} b
 */
export const samePage = (a, b) => pageKey(a) === pageKey(b);

/**
 * @param {string} route
 * @returns {string}
 */
function pageKey(route) {
  const [, path, query = "", fragment = ""] = /^([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/s.exec(route) ?? [];
  const kept = [...new URLSearchParams(query)].filter(
    ([name, value]) => !NOISE.test(name) && !(STAMP.test(name) && STAMP_VALUE.test(value)) && !/^\d{9,}$/.test(name),
  );
  const parameters = new URLSearchParams(kept);
  parameters.sort();
  const inner = /^!|[/=]/.test(fragment) ? pageKey(fragment.replace(/^!?\/?/, "/").replaceAll("#", "?_=")) : "";
  return path.replace(/\/(index\.html?)?$/, "") + (parameters.size ? `?${parameters}` : "") + (inner && `#${inner}`);
}
