/** What `getaway check` prints: a line for each level as soon as it is known, and then the pictures. */
import { counted, printable } from "../../../base/text.js";
import type { Report } from "../../../levels/check/report.js";
import { EXIT } from "../../exit.js";
import { colorsFor, printJson, printLines } from "../../terminal.js";

/** In place of the report on a level that could not be read. */
export const INVALID = { version: 1, status: "invalid", ok: false, outcome: "invalid" } as const;

type Result = Report | (typeof INVALID & { readonly error: string });

const OUTCOME_WIDTH = "undecided".length;
const EFFORT_WIDTH = 10;

export class CheckLog {
  private readonly counts = { passed: 0, failed: 0, undecided: 0, invalid: 0 };
  private readonly pictures: string[] = [];
  private readonly colors = colorsFor(process.stdout);

  constructor(private readonly json: boolean) {}

  get total(): number {
    return Object.values(this.counts).reduce((sum, count) => sum + count);
  }

  get hasFailure(): boolean {
    return this.counts.failed + this.counts.invalid > 0;
  }

  get exitCode(): number {
    const { invalid, failed, undecided } = this.counts;
    if (invalid > 0) return EXIT.badInput;
    if (failed > 0) return EXIT.checkFailed;
    return undecided > 0 ? EXIT.outOfBudget : EXIT.ok;
  }

  add(name: string, result: Result): void {
    this.counts[result.outcome]++;
    if (this.json) return printJson({ ...{ version: 1, name }, ...result });
    if (this.total === 1) printLines([row("result".padEnd(OUTCOME_WIDTH), "effort", "level")]);
    const shown = printable(name);
    const problems = result.outcome === "invalid" ? [] : result.problems;
    const level = `${shown}: ${printable(remarkOn(result))}`;
    printLines([row(this.painted(result.outcome), effortOf(result), level)]);
    const {
      ok,
      story = [],
      unentered = [],
    } = result.outcome === "invalid" ? { ok: false } : result;
    const told = ok ? story.map((event, at) => `${at + 1}. ${event}`) : [];
    if (unentered.length > 0)
      told.push(`The hero can never enter ${printable(unentered.join(", "))}.`);
    if (told.length > 0)
      printLines(told.map((line) => row(" ".repeat(OUTCOME_WIDTH), "", `  ${line}`)));
    for (const { message, picture } of problems) {
      if (picture === undefined) continue;
      const lines = picture.split("\n").map((line) => `  ${line}`.trimEnd());
      this.pictures.push("", this.colors.bold(`${shown}: ${message}`), ...lines);
    }
  }

  finish(): void {
    if (this.json) return;
    const counts = Object.entries(this.counts)
      .filter(([outcome, count]) => count > 0 || outcome === "passed")
      .map(([outcome, count]) => `${count} ${outcome}`);
    printLines([...this.pictures, "", `${counted(this.total, "level")}: ${counts.join(", ")}`]);
  }

  private painted(outcome: Result["outcome"]): string {
    const { green, yellow, red } = this.colors;
    const text = outcome.padEnd(OUTCOME_WIDTH);
    if (outcome === "passed") return green(text);
    return outcome === "undecided" ? yellow(text) : red(text.toUpperCase());
  }
}

function remarkOn(result: Result): string {
  if (result.outcome === "invalid") return result.error;
  return result.ok ? `ends ${result.ending}` : result.problems.map((it) => it.message).join("; ");
}

function row(outcome: string, effort: string, level: string): string {
  return `${outcome} ${effort.padStart(EFFORT_WIDTH)}  ${level}`;
}

/** An effort that is not proven least is shown as its two bounds. */
function effortOf(result: Result): string {
  if (result.status === "invalid" || result.status === "hopeless") return "-";
  const { status, effort, lowerBound } = result;
  return status === "optimal" ? String(effort) : `${lowerBound}..${effort ?? "?"}`;
}
