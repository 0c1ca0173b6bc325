/**
 * @typedef {{}} ToPage
 * @typedef {{}} ToChrome
 */
export {};
