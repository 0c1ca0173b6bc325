import{a,b}from"./chunk-TVJUZUTF.js";import"./chunk-WYUY7AXQ.js";import"./chunk-62MMGDFF.js";import"./chunk-Z6D5CZZY.js";export{a as find,b as targetOf};
