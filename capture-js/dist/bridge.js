"use strict";(()=>{function p(r){r.remove()}var e=document.currentScript;p(e);})();
