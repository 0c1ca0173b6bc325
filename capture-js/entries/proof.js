export { start } from "../proof/index.js";
