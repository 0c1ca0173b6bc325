import{a as r}from"./chunk-KE4PCL3B.js";import"./chunk-ZEP7IJY3.js";import"./chunk-VPJONIK5.js";import"./chunk-SQE76S5B.js";export{r as rasterize};
