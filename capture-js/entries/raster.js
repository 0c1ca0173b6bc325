import "../capturing.js";

export { rasterize } from "../raster/index.js";
