import{b as a,c as b}from"./chunk-MDHG55P7.js";import"./chunk-2XSL3C7H.js";import"./chunk-UQJNCTQY.js";import"./chunk-P3TKA3IP.js";export{a as find,b as targetOf};
