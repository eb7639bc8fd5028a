/** Maps that are hard to prove, and the towers: whole processes on one core, beside the peer. */
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { packagePath } from "../../src/system/package.js";
import { puzzleOf } from "../../src/levels/solve.js";
import { type HardMap, listedTowers, readHardMaps, seededTowers } from "./hard-maps.js";
import { findPeer, type PeerResult } from "./peer.js";
import { chooseCores, onCores, runPinned } from "./pinned.js";
import { type Entrant, MEGABYTES, peerTimes, type Race, race, SECONDS } from "./race.js";
import { isShutIn } from "./shut-in.js";
import { figure, median, startTable } from "./timing.js";

export interface HardRequest {
  /** JSON Lines, to run in place of the listed maps and the towers. */
  readonly file?: string;
  /** How many maps run at a time, each on a core of its own. */
  readonly jobs: number;
  /** Runs only the maps whose name holds one of these. */
  readonly only?: readonly string[];
}

type Result = Entrant & Race;

const COLUMNS = ["map", "rules", "status", "bound", "effort", "MB", "proof ms", "plan ms"];
const PEER_COLUMNS = ["lmcut ms", "lama-first ms", "peer is first to"];

export async function benchHard({ file, jobs, only }: HardRequest): Promise<void> {
  const cores = chooseCores(jobs);
  const driver = findPeer();
  const run = async (all: readonly HardMap[]): Promise<Result[]> => {
    // Read first, for work in this process would delay the clock of a map on another core.
    const entrants = all
      .filter(({ name }) => only?.some((part) => name.includes(part)) ?? true)
      .map((it) => {
        const rules = it.rules && readFileSync(it.rules, "utf8");
        return { ...it, puzzle: puzzleOf(it.text, { rules }) };
      });
    if (entrants.length === 0) return [];
    const printRow = startTable([...COLUMNS, ...(driver ? PEER_COLUMNS : [])]);
    const results = await onCores(cores, entrants, async (entrant, core) => {
      const result = { ...entrant, ...(await race(entrant, core, driver)) };
      printRow(cellsOf(result));
      return result;
    });
    const behind = results.filter((result) => peerLeads(result).length > 0).length;
    console.log(driver ? `\nThe peer is first on ${behind} of ${results.length} maps.\n` : "");
    return results;
  };

  printShares(await run(readHardMaps(file ?? packagePath("cases/hard.jsonl"))));
  if (file !== undefined) return;
  await run(listedTowers());
  const towers = await run(seededTowers());
  if (towers.length === 0) return;
  const unit = await pinnedUnit(cores[0]);
  const units = figure(median(towers.map(({ own }) => own.proof)) / unit);
  console.log(`The median of ${towers.length} seeds is ${units} units of ${figure(unit)} ms.`);
}

async function pinnedUnit(core: number): Promise<number> {
  let best = Infinity;
  for (let runs = 0; runs < 7; runs++) {
    best = Math.min(best, (await runPinned(core, [process.execPath, "-e", "0"])).milliseconds);
  }
  return best;
}

function cellsOf(result: Result): (string | number)[] {
  const { name, rules, solution, megabytes, own, peer } = result;
  const peerCell = (it?: PeerResult): string | number =>
    !it ? "stopped" : it.meetsChance ? it.milliseconds : "misses P";
  return [
    name,
    rules ? basename(rules, ".rules") : "",
    solution.status,
    solution.lowerBound ?? "-",
    solution.effort ?? "-",
    megabytes,
    ...[own.proof, own.plan].map((time) => (time < Infinity ? time : "-")),
    ...(peer ? [peerCell(peer.lmcut), peerCell(peer.lama), peerLeads(result).join(", ")] : []),
  ];
}

function peerLeads({ own, peer }: Race): string[] {
  return (["proof", "plan"] as const).filter((goal) => peer && peerTimes(peer)[goal] < own[goal]);
}

function printShares(results: readonly Result[]): void {
  if (results.length === 0) return;
  const open = results.filter(({ solution, puzzle }) => solution.plan ?? !isShutIn(puzzle));
  const proven = (seconds: number): string => {
    const count = open.filter(({ own }) => own.proof <= 1000 * seconds).length;
    return `${count} (${figure((100 * count) / Math.max(1, open.length))}%) in ${seconds} s`;
  };
  const solvable = open.filter(
    ({ upper, own, peer }) =>
      Math.min(upper, own.plan, peer ? peerTimes(peer).plan : Infinity) < Infinity,
  );
  const planned = solvable.filter(({ own }) => own.plan <= 1000).length;
  const undecided = open.filter((it) => it.solution.status === "unknown" && !solvable.includes(it));
  const summary = [
    `The start is not shut in on ${open.length} of ${results.length} maps.`,
    `Proven within ${MEGABYTES} MB: ${proven(1)}, and ${proven(SECONDS)}.`,
    `Of ${solvable.length} known to have a plan, ${planned} get one in 1 s.`,
    `Another ${undecided.length} end with neither a plan nor a proof.`,
  ];
  console.log(`${summary.join("\n")}\n`);
}
