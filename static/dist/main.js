import"./chunk-RKWNWERY.js";
