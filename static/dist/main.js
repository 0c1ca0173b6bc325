import"./chunk-VHFOPHEO.js";
