import"./chunk-BJLGHLH6.js";
