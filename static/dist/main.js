import"./chunk-G4LRHYVQ.js";
