import { html } from '../../model/html.ts';

// prettier-ignore
export const REPORT_STYLE = html`<style>
:root { color-scheme: light dark; --bg: #fff; --soft: #f7f7f9; --line: #dfe0e6; --text: #1b1c22; --muted: #555966; --accent: #4a4fcb; --warn: #875200; --warn-soft: #fdf3dc; }
@media (prefers-color-scheme: dark) { :root { --bg: #141519; --soft: #1b1c22; --line: #33363f; --text: #e8e9ee; --muted: #a9adba; --accent: #a3a8ff; --warn: #e9b657; --warn-soft: #33280f; } }
body { font: 14px/1.5 system-ui, sans-serif; color: var(--text); background: var(--bg); max-width: 66rem; margin: 2.5rem auto; padding: 0 1.5rem; }
h1 { font-size: 1.75rem; line-height: 1.2; margin: 0 0 1rem; }
h2 { font-size: 1.2rem; margin: 2.5rem 0 0.5rem; padding-top: 1.2rem; border-top: 1px solid var(--line); }
h3 { font-size: 1rem; margin: 1.4rem 0 0.4rem; }
h1, h3, p, td, dd, li { overflow-wrap: anywhere; }
p { margin: 0.4rem 0; }
a { color: var(--accent); text-underline-offset: 2px; }
nav { display: flex; flex-wrap: wrap; gap: 0.3rem 1.2rem; margin-top: 1.2rem; }
dl { display: grid; grid-template-columns: 8rem minmax(0, 1fr); gap: 0.2rem 1rem; margin: 0; }
dd { margin: 0; }
dt, th, .muted { color: var(--muted); font-weight: 400; }
code { font: 0.85em ui-monospace, monospace; }
table { width: 100%; border-collapse: collapse; font-size: 0.92em; margin: 0.5rem 0; }
th, td { text-align: left; vertical-align: top; padding: 0.35rem 1rem 0.35rem 0; border-bottom: 1px solid var(--line); }
td { min-width: 5.5rem; }
td p { margin: 0; }
tr[id] td:is(:nth-child(2), :nth-child(3)) { min-width: 10.5rem; }
td > code, th { white-space: nowrap; }
tr:target, article:target { outline: 2px solid var(--accent); outline-offset: 2px; }
article { border: 1px solid var(--line); border-radius: 8px; padding: 0.8rem 1rem; margin: 0.8rem 0; break-inside: avoid; }
article h3 { margin-top: 0; white-space: pre-wrap; }
article tr:last-child td { border: 0; }
article table { table-layout: fixed; }
article th:first-child { width: 6rem; }
article th:nth-child(2) { width: 28%; }
.tag { display: inline-block; padding: 0 0.5em; border: 1px solid var(--line); border-radius: 4px; background: var(--soft); font-size: 0.85em; white-space: nowrap; }
.tag.contested, .tag.inadmissible, .tag.FINDINGS, .tag.FAILED { color: var(--warn); background: var(--warn-soft); border-color: transparent; }
.tag.unsupported, .tag.SKIPPED { border-style: dashed; background: none; }
svg { display: block; width: 100%; height: auto; margin: 0.5rem 0; font-size: 11px; }
svg text { fill: var(--text); }
svg .muted { fill: var(--muted); }
svg rect { fill: var(--soft); stroke: var(--line); }
svg .flagged rect { fill: var(--warn-soft); stroke: var(--warn); }
svg .bar { fill: var(--accent); stroke: none; }
svg path { fill: none; stroke: var(--muted); stroke-width: 1.2; }
svg .axis { stroke: var(--line); }
svg .observed { stroke-width: 2.4; }
svg .inferred { stroke-dasharray: 5 4; }
svg .asserted { stroke-dasharray: 1 4; stroke-linecap: round; stroke-width: 2; }
svg .jump { stroke: var(--warn); }
@media print { body { max-width: none; margin: 0; font-size: 10pt; } nav { display: none; } h2, h3 { break-after: avoid; } }
</style>`;
