import{xa as r}from"./chunk-TGATXGNE.js";import"./chunk-NYW4U4GH.js";export{r as start};
