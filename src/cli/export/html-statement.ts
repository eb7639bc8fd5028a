/** A statement as a web page, since DOMjudge shows teams no LaTeX. */

/** A sample as it is shown: each text under its heading. */
export type Sample = Readonly<Record<string, string>>;

const STYLE =
  "body{font:16px/1.5 sans-serif;max-width:48em;margin:2em auto;padding:0 1em}" +
  "pre{background:#f3f3f3;padding:.6em;overflow:auto}table{border-collapse:collapse}" +
  "td{border:1px solid #aaa;padding:.2em .5em}tr:first-child{font-weight:bold}";

/** All the LaTeX that our statements use, but for tables, in the order in which it is replaced. */
const MARKUP: readonly (readonly [RegExp, string])[] = [
  [/\\problemname\{(.*)\}/g, "<h1>$1</h1>"],
  [/\\section\*\{(.*)\}/g, "<h2>$1</h2>"],
  [/\\texttt\{([^}]*)\}/g, "<code>$1</code>"],
  [/\\emph\{([^}]*)\}/g, "<em>$1</em>"],
  [/\$([^$]*)\$/g, "<i>$1</i>"],
  [/\\begin\{enumerate\}/g, "<ol>"],
  [/\\end\{enumerate\}/g, "</ol>"],
  [/\\begin\{itemize\}/g, "<ul>"],
  [/\\end\{itemize\}/g, "</ul>"],
  [/\\item /g, "<li>"],
  [/\\(begin|end)\{center\}\n/g, ""],
  [/\\([#%])/g, "$1"],
  [/\\,/g, "&thinsp;"],
  [/\n\n(?!<h|<table)/g, "\n\n<p>"],
];

export function htmlStatement(latex: string, samples: readonly Sample[]): string {
  const tabled = escaped(latex).replace(
    /\\begin\{tabular\}.*\n([^]*?)\\end\{tabular\}/g,
    (_, rows: string) => tableOf(rows),
  );
  const body = MARKUP.reduce((text, [markup, html]) => text.replace(markup, html), tabled);
  const unknown = /\\\w*/.exec(body);
  if (unknown) throw new Error(`the statement's ${unknown[0]} has no form in HTML`);
  const shown = samples.flatMap((sample, index) =>
    Object.entries(sample).map(
      // A browser drops a line break just after <pre>, so a text that begins with one keeps it.
      ([heading, text]) =>
        `<h2>Sample ${index + 1}: ${escaped(heading)}</h2>\n<pre>\n${escaped(text)}</pre>\n`,
    ),
  );
  const title = /<h1>(.*)<\/h1>/.exec(body)?.[1];
  const head = `<meta charset="utf-8">\n<title>${title}</title>\n<style>${STYLE}</style>`;
  return `<!doctype html>\n<html lang="en">\n${head}\n${body}\n${shown.join("")}</html>\n`;
}

function tableOf(latex: string): string {
  const rows = latex.split("\n").filter((line) => line.endsWith("\\\\"));
  const cells = rows.map((row) => `<tr><td>${row.slice(0, -2).replaceAll(" &amp; ", "<td>")}\n`);
  return `<table>\n${cells.join("")}</table>`;
}

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
