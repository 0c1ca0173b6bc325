import{$ as r}from"./chunk-UQJNCTQY.js";import"./chunk-P3TKA3IP.js";export{r as rasterize};
