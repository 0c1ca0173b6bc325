import{a,b}from"./chunk-ZCX5L2K7.js";import"./chunk-QLH2CWQG.js";import"./chunk-BOYMAEVK.js";import"./chunk-ENU64U4E.js";export{a as find,b as targetOf};
