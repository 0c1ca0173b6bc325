import{ua as r}from"./chunk-2Y2ZMOCW.js";import"./chunk-EJUY4JFF.js";export{r as start};
