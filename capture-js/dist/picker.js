import{fa as r}from"./chunk-TEQINSWP.js";import"./chunk-7XNJMPIU.js";export{r as start};
