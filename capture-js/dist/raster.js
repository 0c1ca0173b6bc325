import{a as r}from"./chunk-EVH54PSO.js";import"./chunk-PZ32T2IT.js";import"./chunk-VPJONIK5.js";export{r as rasterize};
