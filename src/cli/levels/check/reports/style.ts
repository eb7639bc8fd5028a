/** The style sheet of the HTML report, in the colours of the app. */
import { PALETTE } from "../../../../levels/pictures/svg.js";

/** The pictures are drawn for paper, so each colour of theirs has another for a dark page. */
const AT_NIGHT = [
  ["#fff", "#10142b"],
  [PALETTE.ink, "#f0f2ff"],
  [PALETTE.solid, "#59648f"],
  [PALETTE.faint, "#8089b0"],
  [PALETTE.ladder, "#8df0e0"],
  [PALETTE.route, "#ff9187"],
  [PALETTE.deadly, "#f0566f"],
  [PALETTE.goal, "#7fa8ff"],
  [PALETTE.stuck, "#e996ff"],
];

function recoloured([from, to]: readonly string[]): string {
  return `[fill="${from}"] { fill: ${to}; } [stroke="${from}"] { stroke: ${to}; } [style="color:${from}"] { color: ${to} !important; }`;
}

export const STYLE = `
:root {
  --page: #eef1f8; --card: #fff; --line: #d5dbec; --ink: #1d2440; --faint: #555f80; --link: #2b5fe0;
  --good: #06693f; --bad: #b3202e; --warn: #874a00; --paper: ${PALETTE.paper}; --letter: #075a50;
  color-scheme: light dark; color: var(--ink); background: var(--page); font: 16px/1.45 system-ui, sans-serif;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #0f1226; --card: #1b2040; --line: #343c6b; --ink: #f0f2ff; --faint: #a9b1d6; --link: #9db9ff;
    --good: #55e0a5; --bad: #ff9da5; --warn: #ffc069; --paper: #262c55; --letter: #8df0e0;
  }
  ${AT_NIGHT.map(recoloured).join("\n  ")}
}
* { box-sizing: border-box; margin: 0; }
main { display: grid; grid-template-columns: minmax(0, 1fr); gap: 16px; max-width: 1100px; margin: auto; padding: 32px 16px; overflow-wrap: anywhere; }
header { border-left: 6px solid var(--mood); padding-left: 14px; margin-bottom: 8px; }
header p, thead, figcaption, summary, td ul { color: var(--faint); font-size: .875rem; }
h1 { font-size: clamp(1.3rem, 4vw, 1.9rem); line-height: 1.2; }
h2 { font-size: 1.15rem; }
h3 { margin: 6px 0; color: var(--bad); font-size: 1rem; }
h3::first-letter { text-transform: uppercase; }
h3 ~ h3 { margin-top: 20px; padding-top: 16px; border-top: 1px solid var(--line); }
a { color: var(--link); }
summary { margin-top: 4px; padding: 3px 0; cursor: pointer; }
.passed { --mood: var(--good); }
.failed, .invalid { --mood: var(--bad); }
.undecided { --mood: var(--warn); }
.card { padding: 16px 20px; border-radius: 14px; background: var(--card); box-shadow: 0 0 0 1px var(--line); scroll-margin: 16px; }
.fault { color: var(--bad); white-space: pre-wrap; }
.badge { padding: 2px 10px; border-radius: 1em; color: var(--mood); background: color-mix(in srgb, var(--mood) 12%, transparent); font-size: .875rem; font-weight: 600; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 8px 20px 8px 0; text-align: left; vertical-align: baseline; }
th { font-weight: 600; }
tbody tr { border-top: 1px solid var(--line); }
tr > :is(:first-child, :nth-child(3)) { width: 0; white-space: nowrap; }
tr > :nth-child(3) { text-align: right; font-variant-numeric: tabular-nums; }
tr > :nth-child(2) { width: 34%; }
tr > :last-child { padding-right: 0; }
td ul { padding: 0; list-style: none; }
ol, ul { padding-left: 2em; }
article :is(p, ol) { margin: 4px 0; }
figure { margin-top: 12px; }
svg { display: block; border-radius: 8px; background: var(--paper); }
svg :is(path, circle, polyline) { pointer-events: none; }
text[text-anchor] { fill: var(--letter); }
figure svg { max-width: 100%; height: auto; }
.beside, .below { display: flex; align-items: start; gap: 8px; }
.beside svg { min-width: 0; }
.below { flex-direction: column; }
.pane { max-height: 80vh; width: fit-content; max-width: 100%; margin-top: 6px; overflow: auto; }
.box { stroke-width: 2px; vector-effect: non-scaling-stroke; }
.label { paint-order: stroke; stroke-width: .2; stroke-linejoin: round; font-weight: 600; }
figcaption { display: flex; flex-wrap: wrap; gap: 2px 16px; margin-top: 8px; }
@media (width > 640px) { .phone { display: none; } }
@media (width <= 640px) {
  main { padding: 20px 10px; }
  .card { padding: 12px; }
  thead { position: absolute; clip-path: inset(50%); }
  tbody tr { display: grid; grid-template-columns: auto minmax(0, 1fr) auto; gap: 4px 10px; padding: 10px 0; }
  tbody tr:first-child { border: 0; }
  tbody tr > :nth-child(n) { width: auto; padding: 0; }
  tbody tr > :last-child { grid-column: 1 / -1; }
  td:nth-child(3)::before { content: "effort "; color: var(--faint); font-size: .875rem; }
  .none { display: none; }
  .roomy { flex-direction: column; }
}
`;
