/** The results of `getaway check`, and the words for them that its log and its reports share. */
import { counted, printable } from "../../../base/text.js";
import type { Report } from "../../../levels/check/report.js";
import type { LevelMap } from "../../../levels/rules/map.js";
import { EXIT } from "../../exit.js";
import type { NamedLevel } from "./named-levels.js";

/** In place of the report on a level that could not be read. */
export const INVALID = { version: 1, status: "invalid", ok: false, outcome: "invalid" } as const;

export type Result = Report | (typeof INVALID & { readonly error: string });

export interface Checked extends Omit<NamedLevel, "read"> {
  readonly result: Result;
  /** What was assumed in reading it. */
  readonly notes: readonly string[];
  readonly seconds: number;
  /** Only if it failed. */
  readonly map?: LevelMap;
}

/** What a report tells. */
export interface Results {
  readonly levels: readonly Checked[];
  /** Those about no single level. */
  readonly notes: readonly string[];
  /** Why some levels, or all, were not checked. */
  readonly fault?: string;
}

/** How many levels had each outcome. */
export class Tally {
  readonly counts = { passed: 0, failed: 0, undecided: 0, invalid: 0 };

  constructor(levels: Iterable<Checked> = []) {
    for (const level of levels) this.add(level);
  }

  add({ result }: Checked): void {
    this.counts[result.outcome]++;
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

  get summary(): string {
    const total = Object.values(this.counts).reduce((sum, count) => sum + count);
    const counts = Object.entries(this.counts)
      .filter(([outcome, count]) => count > 0 || outcome === "passed")
      .map(([outcome, count]) => `${count} ${outcome}`);
    return `${counted(total, "level")}: ${counts.join(", ")}`;
  }
}

export function problemsOf(result: Result): Report["problems"] {
  return result.outcome === "invalid" ? [] : result.problems;
}

/** One line on how a level ends, or on what is wrong with it. */
export function remarkOn(result: Result): string {
  if (result.outcome === "invalid") return printable(result.error);
  const messages = result.problems.map((it) => it.message);
  return printable(result.ok ? `ends ${result.ending}` : messages.join("; "));
}

/** The story of a pass, and the rooms that are out of reach. */
export function asidesOn(result: Result): string[] {
  if (result.outcome === "invalid") return [];
  const { ok, story = [], unentered = [] } = result;
  return [
    ...(ok ? story.map((event, at) => `${at + 1}. ${event}`) : []),
    ...(unentered.length > 0
      ? [`The hero can never enter ${printable(unentered.join(", "))}.`]
      : []),
  ];
}

/** All that is said of a level, with its pictures as text. */
export function accountOf({ name, result, notes }: Checked): string {
  const pictures = problemsOf(result).flatMap(({ picture }) => picture ?? []);
  const head = [`${printable(name)}: ${remarkOn(result)}`, ...asidesOn(result), ...notes];
  return [head.join("\n"), ...pictures].join("\n\n").replace(/ +$/gm, "");
}

/** An effort that is not proven least is shown as its two bounds. */
export function effortOf(result: Result): string {
  if (result.status === "invalid" || result.status === "hopeless") return "-";
  const { status, effort, lowerBound } = result;
  return status === "optimal" ? String(effort) : `${lowerBound}..${effort ?? "?"}`;
}
