import"./chunk-4C5UAN3Q.js";
