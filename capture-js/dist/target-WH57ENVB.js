import{a,b}from"./chunk-CD5PWMYL.js";import"./chunk-ORAO7KGF.js";import"./chunk-6JJF77U3.js";import"./chunk-BU5LCZRH.js";export{a as find,b as targetOf};
