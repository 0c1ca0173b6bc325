import"./chunk-SSFMB27Y.js";
