import{la as r}from"./chunk-6JJF77U3.js";import"./chunk-BU5LCZRH.js";export{r as start};
