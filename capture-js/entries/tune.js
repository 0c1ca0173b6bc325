import "../capturing.js";

export { start } from "../tune/index.js";
