// The first script of every previewed page.
import { connect } from "../bridge/connect.js";
import { keepAppWorking } from "../browsing/index.js";
import { watchPage } from "../raster/early.js";

const script = /** @type {HTMLScriptElement} */ (document.currentScript);
keepAppWorking(script);
watchPage();
connect(script);
