import{a as t}from"./chunk-2J3QEURV.js";var o=self,s=new BroadcastChannel(o.name),n={};t(o.name,e=>{"connected"in e&&(n=e),s.postMessage(e)});o.onconnect=({ports:e})=>e[0].postMessage(n);
