var t=Symbol.for("proofpin.seen");function o(e){return e.defaultView?.[t]}function n(e){return e.shadowRoot??o(e.ownerDocument)?.roots.get(e)??null}export{o as a,n as b};
