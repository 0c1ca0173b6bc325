import"./chunk-2S5DO6HK.js";
