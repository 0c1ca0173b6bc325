import{a as x,c as C,d as b,e as g,o as P,p as T,w as A,z as v}from"./chunk-TQGQOLNR.js";var N=`
:host { all: initial !important; display: contents !important }
* { box-sizing: border-box }
[hidden] { display: none !important }
[popover] {
  --accent: #5b5bd6;
  position: fixed; inset: 0; width: auto; height: auto; margin: 0; padding: 0; border: 0; overflow: clip;
  contain: strict; will-change: transform; background: none; pointer-events: none; user-select: none; direction: ltr;
  font: 500 12px/16px system-ui, sans-serif; color: #fff;
}
[popover]::backdrop { display: none }
.box, .label, .marker { position: absolute; top: 0; left: 0 }
.marker { z-index: 1 }
.label { z-index: 2 }
.box { border-radius: 2px; outline: 2px solid var(--accent); box-shadow: 0 0 0 3px #fffc }
.candidate, .chosen { background: #5b5bd61a }
.passage { background: #5b5bd640; outline: 0; box-shadow: 0 2px var(--accent); border-radius: 2px 2px 0 0 }
.region { box-shadow: 0 0 0 3px #fffc, 0 0 0 200vmax #11111a52 }
.flash { background: #5b5bd626 }
.label {
  display: flex; gap: 8px; max-width: min(420px, 100% - 8px); padding: 3px 7px; border-radius: 5px;
  background: var(--accent); box-shadow: 0 0 0 1px #fff9, 0 2px 6px #0003; white-space: nowrap;
}
.label > :first-child { overflow: hidden; text-overflow: ellipsis }
.label > :last-child { color: #ececff; font-weight: 400; font-variant-numeric: tabular-nums }
.label > :empty { display: none }
.marker {
  min-width: 24px; height: 24px; padding: 0 5px; border: 2px solid #fff; border-radius: 12px 12px 12px 3px;
  background: var(--accent); color: #fff; box-shadow: 0 1px 4px #0006;
  font: 600 12px/1 system-ui, sans-serif; font-variant-numeric: tabular-nums; cursor: pointer; pointer-events: auto;
}
.marker.sent { background: #fff; color: #4747b8; border-color: var(--accent) }
.marker:hover { filter: brightness(1.08); box-shadow: 0 2px 8px #0007 }
.marker:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px }
.picking .marker { pointer-events: none; opacity: .55 }
@media (pointer: coarse) { .marker::after { content: ""; position: absolute; inset: -12px } }
@media print { [popover] { display: none } }
`;var c=document.createElement("proofpin-overlay");c.setAttribute("data-proofpin","");var a=document.createElement("div");a.popover="manual";var w=c.attachShadow({mode:"open"}),O=new CSSStyleSheet;O.replaceSync(N);w.adoptedStyleSheets=[O];w.append(a);function V(){if(a.firstChild){if(!c.isConnected)document.documentElement.append(c);else if(w.activeElement)return;a.style.zoom=`${1/(document.documentElement.currentCSSZoom??1)}`,a.togglePopover(!1),a.togglePopover(!0)}}function y(e,t){let o=a.appendChild(document.createElement(e));return o.className=t,c.isConnected||V(),o}function k(e){e.remove(),a.firstChild||c.remove()}function E({style:e},{x:t,y:o,width:n,height:r}){e.translate=`${t}px ${o}px`,n!==void 0&&(e.width=`${n}px`,e.height=`${r}px`)}var S=Symbol.for("proofpin.guards"),W=`pointerdown pointermove pointerup pointercancel pointerover pointerout pointerenter pointerleave
gotpointercapture lostpointercapture mousedown mousemove mouseup mouseover mouseout mouseenter mouseleave click auxclick
dblclick contextmenu dragstart touchstart touchmove touchend touchcancel keydown keypress keyup beforeinput focus blur
focusin focusout selectstart selectionchange cancel`.split(/\s/);function _(e){if(e[S])return e[S];let t=new Set;Object.defineProperty(e,S,{value:t});let o=n=>{for(let r of t)r(n)};for(let n of W)e.addEventListener(n,o,{capture:!0,passive:n.startsWith("touch")});return t}function K(e){e.stopImmediatePropagation(),!e.type.startsWith("touch")&&!z(e)&&e.preventDefault()}function z({key:e,ctrlKey:t,metaKey:o}){return!!e&&(/^(F\d|Page|Home|End)/.test(e)||(t||o)&&e.length===1)}var J="data-proofpin-sealed",B="a,button,input,select,textarea,img,picture,video,canvas,iframe,embed,object,svg *",F=/^(transparent|rgba\(.*, 0\)|.*\/ 0\))$/;function Q(e,t,o=[],n){let r;for(let i=e;i;){let{x:d,y:l}=P(t,i.ownerDocument??i,e),u=i.elementFromPoint(d,l),f=(u&&x(u)===i&&I(u)?[u]:i.elementsFromPoint(d,l)).filter(h=>x(h)===i&&!b(h)),p=f.find((h,D)=>!G(h,f.slice(D+1)));p&&n&&f.slice(0,f.indexOf(p)).forEach(n),r=p??r,i=p&&g(p)}let s=r;return r=o.find(i=>s?.contains(i)&&A(T(i,e),t))??r,r&&R(r)}function G(e,t){return e.checkVisibility({opacityProperty:!0})?!t.every(o=>o.contains(e))&&!I(e):t.length>0}function I(e){return b(e)||!e.checkVisibility({opacityProperty:!0})?!1:e.matches(B)||H(e)?!0:[...e.childNodes].some(o=>o.nodeType===Node.TEXT_NODE&&o.nodeValue?.trim())||!!g(e)}function H(e){let t=C(e);return!F.test(t.backgroundColor)||t.backgroundImage!=="none"||t.borderWidth!=="0px"}function R(e){let t=e.ownerSVGElement,o=t?.getBoundingClientRect();return t&&o&&Math.max(o.width,o.height)<=48?t:e}var L=22,m=6,$=class{#t=[];#e;draw(t,o){t.forEach(({rect:n,look:r},s)=>{this.#t[s]??=y("div",""),this.#t[s].className=`box ${r}`,E(this.#t[s],n)});for(let n of this.#t.splice(t.length))k(n);if(o)return this.#o(o);this.#e&&k(this.#e),this.#e=void 0}#o({rect:t,name:o,detail:n=""}){this.#e||(this.#e=y("div","label"),this.#e.append(document.createElement("span"),document.createElement("span")),this.#e.children[0].setAttribute("data-proofpin-label","")),this.#e.children[0].textContent=o,this.#e.children[1].textContent=n;let r=t.y-L-m,s=t.y+t.height+m,i=innerHeight-L-m,d=r>=0?r:s<=i?s:t.y+m,l=v(t.x-2,4,innerWidth-this.#e.offsetWidth-4);E(this.#e,{x:Math.round(l),y:Math.round(v(d,2,i))})}};export{_ as a,K as b,c,a as d,V as e,y as f,k as g,E as h,J as i,Q as j,H as k,$ as l};
