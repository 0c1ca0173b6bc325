import{fa as r}from"./chunk-62MMGDFF.js";import"./chunk-Z6D5CZZY.js";export{r as start};
