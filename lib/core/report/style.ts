export const STYLE = `
:root { color-scheme: light; --page: #fff; --ink: #1a1d23; --muted: #59616e; --rule: #d9dde3; --tint: #f1f3f6;
  --blue: #1f66c1; --amber: #d98a00; --red: #c2362f; --grey: #9aa3b0; }
@media screen and (prefers-color-scheme: dark) {
  :root { color-scheme: dark; --page: #14161a; --ink: #e6e8ec; --muted: #a2aab7; --rule: #343a44; --tint: #21252c;
    --blue: #6aa8f7; --amber: #e8ac3f; --red: #f2776e; --grey: #6c7584; }
}
body { max-width: 860px; margin: 0 auto; padding: 40px 20px; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: break-word; print-color-adjust: exact; }
h1 { margin: 0; font-size: 28px; line-height: 1.2; }
h2 { margin: 40px 0 12px; padding-bottom: 4px; border-bottom: 1px solid var(--rule); font-size: 20px; }
h3 { margin: 24px 0 4px; font-size: 16px; }
h2, h3, caption { break-after: avoid; }
header p, .note, .legend { color: var(--muted); }
nav { display: flex; flex-wrap: wrap; gap: 4px 16px; font-size: 13px; }
a { color: var(--blue); }
.warning { padding: 6px 12px; border-left: 3px solid var(--amber); background: var(--tint); }
pre { padding: 10px 12px; background: var(--tint); white-space: pre-wrap; font-size: 13px; }
.table { margin: 20px 0; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; border-bottom: 1px solid var(--ink); font-size: 13px; }
caption, figcaption { padding-bottom: 6px; text-align: left; font-size: 13px; }
th, td { padding: 3px 7px; text-align: left; vertical-align: top; }
th { border-block: 1px solid var(--ink); }
tr + tr td { border-top: 1px solid var(--rule); }
tr, figure { break-inside: avoid; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
td.number { white-space: nowrap; }
td.prose { min-width: 9em; overflow-wrap: anywhere; }
td.name { overflow-wrap: anywhere; min-width: 8em; }
td.name.short { white-space: nowrap; }
.number + .prose { padding-left: 14px; }
td.hash { font: 12px/1.6 ui-monospace, monospace; overflow-wrap: anywhere; }
.note { break-before: avoid; margin: 6px 0 0; font-size: 12px; }
figure { margin: 28px 0; }
svg { max-width: 100%; height: auto; font-size: 11px; }
text { fill: var(--ink); }
.legend { display: flex; flex-wrap: wrap; gap: 2px 14px; margin: 0 0 8px; padding: 0; list-style: none; font-size: 12px; }
.swatch { display: inline-block; width: 11px; height: 11px; margin-right: 5px; vertical-align: -1px; outline: 1px solid var(--rule); }
.swatch span { display: block; height: 100%; background: var(--paint); }
.swatch .dot { border-radius: 50%; }
.swatch .dash { height: 1px; margin: 5px 2px; background: var(--ink); }
.swatch:has(.dot) { outline: none; }
.blue { --paint: var(--blue); } .amber { --paint: var(--amber); } .red { --paint: var(--red); }
.grey { --paint: var(--grey); } .ink { --paint: var(--ink); } .empty { --paint: var(--tint); }
rect, circle { fill: var(--paint); }
.cell { stroke: var(--rule); stroke-width: 0.5; }
.ring { stroke: var(--page); stroke-width: 1.5; }
.line { fill: none; stroke: var(--paint); stroke-width: 2; }
.dashed { stroke-dasharray: 5 4; }
.grid { stroke: var(--rule); }
@page { margin: 16mm; }
@media print {
  body { max-width: none; padding: 0; font-size: 12px; }
  table, td.hash, .note { font-size: 10px; }
  th, td { padding: 2px 4px; }
  .table { overflow: visible; }
  svg { max-height: 230mm; }
  svg:not(:only-of-type) { max-width: 49%; }
  nav { display: none; }
}
`;
