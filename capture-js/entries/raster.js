export { rasterize } from "../raster/index.js";
