import{a,b}from"./chunk-5F2BP7WE.js";import"./chunk-2VUAFSPP.js";import"./chunk-TJLAY7LY.js";import"./chunk-ENU64U4E.js";export{a as find,b as targetOf};
