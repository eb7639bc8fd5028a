/** The core's messages advise on the command line. These say what the page has instead, or drop the advice. */
const REWORDINGS: readonly (readonly [advice: RegExp, onPage: string])[] = [
  [/; if trailing spaces were stripped, --pad .*|; under --pad .*/, ""],
  [/^the level has no start: .*/, "the level has no start; place one with the Escapee tool"],
  [/it needs a goal \(a tile, or --goal .*/, "paint a goal or a coin, or give it an exit"],
  [/`getaway init FOLDER` writes .*/, 'declare each in the rules, as in "tile X: solid"'],
  [/, or (give|choose with) --start COLUMN,ROW/g, ""],
  [/(, and|;) rows on one line need --delimiter/, ""],
  [/, or give it with -p .*/, ""],
  [/, with --level/, " with it"],
  [/cases in JSON need .*/, "cases in JSON are for the command line; open one as text"],
  [/keep it where the level expects it/, "open it together with the level"],
];

export function withoutFlags(message: string): string {
  return REWORDINGS.reduce((text, [advice, onPage]) => text.replace(advice, onPage), message);
}
