import{sa as r}from"./chunk-K5UZEC7K.js";import"./chunk-EJUY4JFF.js";export{r as start};
