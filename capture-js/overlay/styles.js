// A white edge around each mark keeps it visible on a page of any colour.
export const STYLES = `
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
`;
