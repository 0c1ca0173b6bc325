import{a,b}from"./chunk-L7FFRW65.js";import"./chunk-CPX4UC3L.js";import"./chunk-WDONIGGH.js";import"./chunk-MVSX2VB2.js";export{a as find,b as targetOf};
