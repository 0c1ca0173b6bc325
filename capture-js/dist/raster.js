import{$ as r}from"./chunk-T4FBIO2Y.js";import"./chunk-MVSX2VB2.js";export{r as rasterize};
