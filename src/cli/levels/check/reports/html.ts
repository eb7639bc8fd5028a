/** The results as one page that needs no other file and no script. */
import { printable } from "../../../../base/text.js";
import type { Problem } from "../../../../levels/check/report.js";
import { storyOf } from "../../../../levels/explain/story.js";
import { escapeXml } from "../../../../levels/pictures/svg.js";
import {
  asidesOn,
  type Checked,
  effortOf,
  problemsOf,
  remarkOn,
  type Results,
  Tally,
} from "../result.js";
import { figureOf } from "./figure.js";
import { STYLE } from "./style.js";

export const HTML_START =
  '<!doctype html><html lang="en"><meta name="generator" content="getaway">';

export function makeHtml({ levels, notes, fault }: Results): string {
  const tally = new Tally(levels);
  const summary = levels.length > 0 ? tally.summary : "No level was checked";
  const mood =
    fault !== undefined || tally.hasFailure ? "failed" : tally.exitCode ? "undecided" : "passed";
  // The failures come first, so that they are not lost in a long table.
  const sorted = [false, true].flatMap((ok) => levels.filter(({ result }) => result.ok === ok));
  return `${HTML_START}<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${summary}</title>
<style>${STYLE}</style>
<body><main>
<header class="${mood}"><p>getaway check</p><h1>${summary.replace(/(\d) /g, "$1&nbsp;")}</h1></header>
${fault === undefined ? "" : `<pre class="card fault">${fault.split("\n").map(text).join("\n")}</pre>`}
${levels.length > 0 ? table(sorted) : ""}
${notes.length > 0 ? `<section class="card"><h2>Notes</h2>${list("ul", notes)}</section>` : ""}
${sorted.map(section).join("")}
</main></body></html>
`;
}

/** All that comes from users passes through here. */
function text(content: string): string {
  return escapeXml(printable(content));
}

/** A long path breaks best after a folder. */
function path(name: string): string {
  return name
    .split(/(?<=\/)|(?=#)/)
    .map(text)
    .join("<wbr>");
}

function list(tag: "ul" | "ol", items: readonly string[]): string {
  if (items.length === 0) return "";
  return `<${tag}>${items.map((it) => `<li>${text(it)}</li>`).join("")}</${tag}>`;
}

function isPictured({ result }: Checked): boolean {
  return problemsOf(result).some(({ evidence }) => evidence);
}

function table(levels: readonly Checked[]): string {
  const rows = levels.map((level, at) => {
    const { name, result, notes } = level;
    const link = isPictured(level) ? `<a href="#level-${at}">${path(name)}</a>` : path(name);
    const effort = effortOf(result);
    const asides = [...asidesOn(result), ...notes];
    const more =
      asides.length > 2
        ? `<details><summary>${asides.length} more lines</summary>${list("ul", asides)}</details>`
        : list("ul", asides);
    return `<tr><td><span class="badge ${result.outcome}">${result.outcome}</span></td><th scope="row">${link}</th><td${effort === "-" ? ' class="none"' : ""}>${effort}</td><td>${text(remarkOn(result))}${more}</td></tr>\n`;
  });
  const heads = ["Result", "Level", "Effort", "Details"].map((it) => `<th scope="col">${it}</th>`);
  return `<div class="card"><table><thead><tr>${heads.join("")}</tr></thead>\n<tbody>${rows.join("")}</tbody></table></div>`;
}

function section(level: Checked, at: number): string {
  if (!isPictured(level)) return "";
  const parts = problemsOf(level.result).map((it, index) =>
    problem(level, it, `map-${at}-${index}`),
  );
  return `<article class="card" id="level-${at}"><h2>${path(level.name)}</h2>\n${parts.join("")}</article>\n`;
}

function problem({ map, name }: Checked, { message, evidence }: Problem, id: string): string {
  if (!evidence || !map) return "";
  const { plan = [], sentences } = evidence;
  return `<h3>${text(message)}</h3>
${list("ol", storyOf(map, plan))}${sentences.map((it) => `<p>${text(it)}</p>`).join("")}
${figureOf(map, evidence, id, printable(`${name}: ${message}`))}\n`;
}
