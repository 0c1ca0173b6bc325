import{a as t}from"./chunk-2XKOJBOK.js";var p=JSON.parse(t("#texts").textContent);function x(e,n={}){return p[e].replace(/{(\w+)}/g,(r,o)=>String(n[o]??r))}export{x as a};
