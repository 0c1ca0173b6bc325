import{ia as r}from"./chunk-TJLAY7LY.js";import"./chunk-ENU64U4E.js";export{r as rasterize};
