import"./chunk-V3CLOSL3.js";
