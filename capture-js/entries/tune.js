export { start } from "../tune/index.js";
