import{a as f,c as g,d as u,e as x,o as v,p as w,w as y}from"./chunk-ASKFQ7CX.js";var k=`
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
`;var a=document.createElement("proofpin-overlay");a.setAttribute("data-proofpin","");var i=document.createElement("div");i.popover="manual";var m=a.attachShadow({mode:"open"}),E=new CSSStyleSheet;E.replaceSync(k);m.adoptedStyleSheets=[E];m.append(i);function T(){if(i.firstChild){if(!a.isConnected)document.documentElement.append(a);else if(m.activeElement)return;i.style.zoom=`${1/(document.documentElement.currentCSSZoom??1)}`,i.togglePopover(!1),i.togglePopover(!0)}}function D(e,o){let t=i.appendChild(document.createElement(e));return t.className=o,a.isConnected||T(),t}function F(e){e.remove(),i.firstChild||a.remove()}function R({style:e},{x:o,y:t,width:s,height:r}){e.translate=`${o}px ${t}px`,s!==void 0&&(e.width=`${s}px`,e.height=`${r}px`)}var G="data-proofpin-sealed",N="a,button,input,select,textarea,img,picture,video,canvas,iframe,embed,object,svg *",P=/^(transparent|rgba\(.*, 0\)|.*\/ 0\))$/;function M(e,o,t=[],s){let r;for(let n=e;n;){let{x:b,y:h}=v(o,n.ownerDocument??n,e),p=n.elementFromPoint(b,h),d=(p&&f(p)===n&&S(p)?[p]:n.elementsFromPoint(b,h)).filter(l=>f(l)===n&&!u(l)),c=d.find((l,O)=>!$(l,d.slice(O+1)));c&&s&&d.slice(0,d.indexOf(c)).forEach(s),r=c??r,n=c&&x(c)}let C=r;return r=t.find(n=>C?.contains(n)&&y(w(n,e),o))??r,r&&z(r)}function $(e,o){return e.checkVisibility({opacityProperty:!0})?!o.every(t=>t.contains(e))&&!S(e):o.length>0}function S(e){return u(e)||!e.checkVisibility({opacityProperty:!0})?!1:e.matches(N)||V(e)?!0:[...e.childNodes].some(t=>t.nodeType===Node.TEXT_NODE&&t.nodeValue?.trim())||!!x(e)}function V(e){let o=g(e);return!P.test(o.backgroundColor)||o.backgroundImage!=="none"||o.borderWidth!=="0px"}function z(e){let o=e.ownerSVGElement,t=o?.getBoundingClientRect();return o&&t&&Math.max(t.width,t.height)<=48?o:e}export{a,i as b,T as c,D as d,F as e,R as f,G as g,M as h,V as i};
