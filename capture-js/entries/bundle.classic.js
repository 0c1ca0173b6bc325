import { runBundle } from "../tune/bundle.js";

runBundle();
