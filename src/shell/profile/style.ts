export const STYLE = `
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1b2230; --muted: #5d687a; --line: #d9dee6;
  --edge: #a3adbd; --accent: #2f62d9; --tint: #ebf1fe; --warning: #975a00; --error: #c22b2b; --good: #17753f;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace; }
@media (prefers-color-scheme: dark) {
  :root { --page: #10141b; --card: #191f2a; --ink: #e4e9f2; --muted: #98a4b8; --line: #303a4b; --edge: #566278;
    --accent: #7ba5ff; --tint: #1c2a46; --warning: #efb350; --error: #ff8585; --good: #62d18f; }
}
* { box-sizing: border-box; }
body { max-width: 1240px; margin: 0 auto; padding: 32px 24px 64px; background: var(--page); color: var(--ink);
  font: 14px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; }
h1 { margin: 0; font-size: 26px; overflow-wrap: anywhere; }
h2 { margin: 40px 0 12px; font-size: 19px; overflow-wrap: anywhere; }
h2 small { margin-left: 8px; color: var(--muted); font-size: 14px; font-weight: 400; }
h3 { margin: 24px 0 8px; font-size: 15px; }
p { margin: 0; }
a { color: var(--accent); text-decoration: none; }
nav { margin-top: 16px; }
.muted, summary { color: var(--muted); }
.good { color: var(--good); }
.warning { color: var(--warning); }
.error { color: var(--error); }
.totals { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); gap: 12px; margin: 20px 0 0; }
.totals div, .picture, .table, pre { background: var(--card); border: 1px solid var(--line); border-radius: 10px; }
.totals div { padding: 12px 16px; }
dt { color: var(--muted); font-size: 13px; }
dd { margin: 0; font-size: 21px; font-weight: 600; }
pre { margin: 8px 0; padding: 12px 16px; overflow-x: auto; font: 12.5px/1.5 var(--mono); border-left: 4px solid; }
pre span { color: var(--ink); }
code { display: block; font: 12.5px/1.6 var(--mono); overflow-wrap: anywhere; }
.picture, .table { overflow-x: auto; }
.picture { margin-bottom: 8px; padding: 8px; }
.picture > svg { display: block; width: 100%; margin: auto; }
.card { fill: var(--page); stroke: var(--line); }
.end .card { fill: var(--tint); }
.warned .card { stroke: var(--warning); }
a:hover .card, a:focus .card { stroke: var(--accent); stroke-width: 2; }
text { fill: var(--ink); font-size: 12px; }
text.alias { font-size: 14px; font-weight: 600; }
text.rows { fill: var(--accent); font-weight: 600; text-anchor: end; }
text.code { font: 11.5px var(--mono); }
text.cost { fill: var(--muted); }
text.warning { fill: var(--warning); }
.share { fill: var(--accent); }
.edge { fill: none; stroke: var(--edge); }
.scalar { stroke-dasharray: 5 4; }
.arrow { fill: var(--edge); }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 8px 14px; text-align: left; vertical-align: baseline; }
thead th { color: var(--muted); font-size: 13px; font-weight: 500; white-space: nowrap; }
tbody tr { border-top: 1px solid var(--line); }
tr:target { background: var(--tint); }
.number { text-align: right; white-space: nowrap; }
.chip { display: inline-block; margin: 1px 0; padding: 0 8px; border-radius: 6px; background: var(--tint); }
.meter { width: 150px; }
.meter div { min-width: 2px; height: 8px; border-radius: 4px; background: var(--accent); }
`;
