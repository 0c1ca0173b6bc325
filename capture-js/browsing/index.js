/**
 * Makes the page behave as it does outside the preview.
 * @param {HTMLScriptElement} script The tag that the proxy added, with its settings as data attributes.
 */
export function keepAppWorking(script) {
  script.remove();
}
