import{a,b}from"./chunk-U3RG5HVK.js";import"./chunk-QTRG4ROK.js";import"./chunk-K5UZEC7K.js";import"./chunk-EJUY4JFF.js";export{a as find,b as targetOf};
