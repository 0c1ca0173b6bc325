import{sa as r}from"./chunk-LK7TP65Z.js";import"./chunk-MVSX2VB2.js";export{r as start};
