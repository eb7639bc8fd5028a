/** What `getaway check` prints: a line for each level as soon as it is known, and then the pictures. */
import { printable } from "../../../base/text.js";
import { withoutEvidence } from "../../../levels/check/report.js";
import { colorsFor, note, printJson, printLines } from "../../terminal.js";
import {
  asidesOn,
  type Checked,
  effortOf,
  problemsOf,
  remarkOn,
  type Result,
  type Tally,
} from "./result.js";

const OUTCOME_WIDTH = "undecided".length;
const EFFORT_WIDTH = 10;

export class CheckLog {
  private hasHeading = false;
  private readonly pictures: string[] = [];
  private readonly colors = colorsFor(process.stdout);

  constructor(private readonly json = false) {}

  add({ name, result, notes }: Checked): void {
    const shown = printable(name);
    for (const text of notes) note(`getaway: ${shown}: ${text}`);
    if (this.json) {
      const plain = "problems" in result && { problems: result.problems.map(withoutEvidence) };
      return printJson({ ...{ version: 1, name }, ...result, ...plain });
    }
    if (!this.hasHeading) printLines([row("result".padEnd(OUTCOME_WIDTH), "effort", "level")]);
    this.hasHeading = true;
    printLines([
      row(this.painted(result.outcome), effortOf(result), `${shown}: ${remarkOn(result)}`),
      ...asidesOn(result).map((line) => row(" ".repeat(OUTCOME_WIDTH), "", `  ${line}`)),
    ]);
    for (const { message, picture } of problemsOf(result)) {
      if (picture === undefined) continue;
      const lines = picture.split("\n").map((line) => `  ${line}`.trimEnd());
      this.pictures.push("", this.colors.bold(`${shown}: ${message}`), ...lines);
    }
  }

  finish(tally: Tally, notes: readonly string[]): void {
    if (!this.json) printLines([...this.pictures, "", tally.summary]);
    for (const text of notes) note(`getaway: ${text}`);
  }

  private painted(outcome: Result["outcome"]): string {
    const { green, yellow, red } = this.colors;
    const text = outcome.padEnd(OUTCOME_WIDTH);
    if (outcome === "passed") return green(text);
    return outcome === "undecided" ? yellow(text) : red(text.toUpperCase());
  }
}

function row(outcome: string, effort: string, level: string): string {
  return `${outcome} ${effort.padStart(EFFORT_WIDTH)}  ${level}`;
}
