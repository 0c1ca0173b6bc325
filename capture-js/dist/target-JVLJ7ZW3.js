import{a,b}from"./chunk-7DJHK3V4.js";import"./chunk-NRXSPQGA.js";import"./chunk-TGATXGNE.js";import"./chunk-NYW4U4GH.js";export{a as find,b as targetOf};
