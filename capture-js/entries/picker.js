import "../capturing.js";

export { start } from "../picker/index.js";
