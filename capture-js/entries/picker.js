export { start } from "../picker/index.js";
