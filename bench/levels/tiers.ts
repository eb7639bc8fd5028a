/** The listed maps: the solver beside the baseline, and beside the peer if there is one. */
import { readFileSync } from "node:fs";
import { packagePath } from "../../src/system/package.js";
import { measure, type Result } from "./contender.js";
import { findPeer, HEURISTICS, measurePeer, type PeerResult } from "./peer.js";
import { figure, measureUnit, repeat, solveCommand, startTable } from "./timing.js";

interface Entry {
  readonly tier: string;
  readonly file: string;
  readonly effort?: number | null;
  readonly bestKnown?: number;
}

export const TIERS = ["small", "tower", "rubble", "open"];

const COLUMNS = ["map", "effort", "units", "MB", "search ms", "labels"];
const BASELINE_COLUMNS = ["A* ms", "A* labels", "A* MB", "A* ratio"];
const PEER_COLUMNS = [...HEURISTICS.map((name) => `${name} ms`), "peer ratio"];

export function entriesOf(tier: string): Entry[] {
  const index = readFileSync(packagePath("cases/bench/index.json"), "utf8");
  return (JSON.parse(index) as Entry[]).filter((entry) => entry.tier === tier);
}

export function benchTier(tier: string): void {
  const peer = findPeer();
  const unit = measureUnit();
  console.log(`One unit is ${figure(unit)} ms.\n`);
  const printRow = startTable([...COLUMNS, ...BASELINE_COLUMNS, ...(peer ? PEER_COLUMNS : [])]);
  for (const entry of entriesOf(tier)) {
    const file = packagePath(`cases/bench/${entry.file}`);
    const whole = solveCommand(["--time-limit", "60", file], 5);
    const solver = middle(repeat(3, () => measure("solver", file)));
    check(entry, "the solver", solver.effort);
    printRow([
      entry.file.replace(".txt", ""),
      solver.effort === undefined ? "unproven" : (solver.effort ?? "no hope"),
      whole.milliseconds / unit,
      whole.megabytes,
      solver.milliseconds,
      solver.labels,
      ...baselineCells(entry, measure("baseline", file), solver),
      ...(peer ? peerCells(entry, measurePeer(peer, file), whole.milliseconds - unit) : []),
    ]);
  }
}

function middle(results: readonly Result[]): Result {
  return results.toSorted((a, b) => a.milliseconds - b.milliseconds)[results.length >> 1];
}

/** A time for a wrong answer would mean nothing. */
function check({ file, effort, bestKnown }: Entry, who: string, found?: number | null): void {
  if (found === undefined) return;
  const isRight = bestKnown === undefined ? found === effort : (found ?? Infinity) <= bestKnown;
  if (!isRight) throw new Error(`${who} gives ${found} for ${file}`);
}

function baselineCells(entry: Entry, baseline: Result, solver: Result): (string | number)[] {
  check(entry, "the baseline", baseline.effort);
  const { effort, milliseconds, labels, megabytes } = baseline;
  const ratio = figure(milliseconds / solver.milliseconds);
  return effort === undefined
    ? ["gives up", labels, megabytes, `> ${ratio}`]
    : [milliseconds, labels, megabytes, ratio];
}

function peerCells(
  entry: Entry,
  results: readonly (PeerResult | undefined)[],
  ownMilliseconds: number,
): (string | number)[] {
  const answers = results.flatMap((result) => (result?.meetsChance ? [result] : []));
  for (const { effort } of answers) check(entry, "the peer", effort);
  const fastest = Math.min(...answers.map(({ milliseconds }) => milliseconds));
  return [
    ...results.map((it) => (!it ? "gives up" : it.meetsChance ? it.milliseconds : "misses P")),
    answers.length > 0 ? fastest / ownMilliseconds : "",
  ];
}
