import "../capturing.js";

export { start } from "../markers/index.js";
