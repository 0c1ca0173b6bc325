export { start } from "../rewind/recorder.js";
