import{a,b}from"./chunk-L3PNK4HE.js";import"./chunk-2L54OAVM.js";import"./chunk-2Y2ZMOCW.js";import"./chunk-EJUY4JFF.js";export{a as find,b as targetOf};
