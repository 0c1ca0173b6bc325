import "../capturing.js";

export { start } from "../proof/index.js";
