import{a as r}from"./chunk-NBHD2TRE.js";import"./chunk-ZWSHDRBJ.js";import"./chunk-K5L4R346.js";export{r as rasterize};
