import{a,b}from"./chunk-S3XV4O6X.js";import"./chunk-XQLT33JK.js";import"./chunk-TEQINSWP.js";import"./chunk-7XNJMPIU.js";export{a as find,b as targetOf};
