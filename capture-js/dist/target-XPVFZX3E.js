import{a,b}from"./chunk-LGGO7N5J.js";import"./chunk-UT7QDMQ4.js";import"./chunk-T4FBIO2Y.js";import"./chunk-MVSX2VB2.js";export{a as find,b as targetOf};
