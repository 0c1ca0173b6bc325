export { start } from "../markers/index.js";
