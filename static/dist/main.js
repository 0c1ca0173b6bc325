import"./chunk-RMLH34NM.js";
