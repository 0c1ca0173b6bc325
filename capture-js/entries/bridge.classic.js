// The first script of every previewed page.
import { keepAppWorking } from "../browsing/index.js";

const script = /** @type {HTMLScriptElement} */ (document.currentScript);
keepAppWorking(script);
