import{$ as r}from"./chunk-WDONIGGH.js";import"./chunk-MVSX2VB2.js";export{r as rasterize};
