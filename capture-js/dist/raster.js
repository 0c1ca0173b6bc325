import{a as r}from"./chunk-YAMVJOTN.js";import"./chunk-ZEP7IJY3.js";import"./chunk-VPJONIK5.js";export{r as rasterize};
