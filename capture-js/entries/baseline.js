import "../capturing.js";

export { start } from "../proof/baseline.js";
