import{a,b}from"./chunk-4MVFEL2C.js";import"./chunk-HFQ7VSLV.js";import"./chunk-LK7TP65Z.js";import"./chunk-MVSX2VB2.js";export{a as find,b as targetOf};
