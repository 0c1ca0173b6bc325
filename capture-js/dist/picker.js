import{la as r}from"./chunk-BOYMAEVK.js";import"./chunk-ENU64U4E.js";export{r as start};
