/** Results files: JSON Lines, a game a line. Every line says which run it belongs to. */
import * as v from "valibot";
import { fromSource, InputError } from "../../base/errors.js";
import { printable, splitLines } from "../../base/text.js";
import { Count, makeVersioned, parseVersioned } from "../../base/versioned.js";
import { STYLES } from "../protocol/style.js";
import { DEFAULT_LAYOUT, LAYOUTS } from "../rules/layouts/layout.js";
import { ENDINGS } from "../rules/result.js";
import { SET_NAMES } from "../rules/sets.js";

export const RunSettings = v.object({
  set: v.picklist(SET_NAMES),
  mazes: Count,
  seed: Count,
  monsters: v.picklist(STYLES),
  layout: v.picklist(LAYOUTS),
  maxMoves: Count,
  moveTime: v.number(),
  startTime: v.number(),
});

const Settings = v.object({
  agent: v.array(v.string()),
  bundled: v.boolean(),
  ...RunSettings.entries,
  /** A hash of the agent's files. Empty before version 3. */
  agentHash: v.string(),
});

const Line = v.object({
  seed: Count,
  outcome: v.picklist(ENDINGS),
  moves: Count,
  fault: v.optional(v.string()),
  shard: v.string(),
  run: Settings,
});

export type Settings = v.InferOutput<typeof Settings>;
export type GameRecord = v.InferOutput<typeof Line>;

/** A record, and the file and line that it came from. */
export type Located = GameRecord & { readonly place: string };

/** A migration that adds settings to a line of results or of grades. */
function withSettings(added: object): (old: { readonly run?: unknown }) => { run: object } {
  return (old) => ({ ...old, run: { ...(old.run as object), ...added } });
}

export const withLattice = withSettings({ layout: DEFAULT_LAYOUT });

const RECORD = {
  name: "game record",
  version: 3,
  migrations: { 1: withLattice, 2: withSettings({ agentHash: "" }) },
  schema: Line,
};

export function makeRecord({ seed, outcome, moves, fault, shard, run }: GameRecord): string {
  return `${makeVersioned(RECORD, { seed, outcome, moves, fault, shard, run })}\n`;
}

export interface Lines<T> {
  readonly records: (T & { readonly place: string })[];
  /** Whether the last line was cut short, as by a kill. It is left out. */
  readonly torn: boolean;
}

export type Results = Lines<GameRecord>;

export function parseResults(text: string, source: string): Results {
  return parseLines(text, source, "seed", parseRecord);
}

/** Reads a file that is written a record at a time. In each, `firstKey` follows the version. */
export function parseLines<T>(
  text: string,
  source: string,
  firstKey: string,
  parse: (line: string) => T,
): Lines<T> {
  const lines = splitLines(text);
  const torn = /[^\r\n]/.test(text.slice(-1)) && isCutShort(lines.at(-1) ?? "", firstKey);
  if (torn) lines.pop();
  const records = lines.flatMap((line, index) => {
    const place = `${source}: line ${index + 1}`;
    return line.trim() === "" ? [] : [{ ...fromSource(place, () => parse(line)), place }];
  });
  return { records, torn };
}

function parseRecord(line: string): GameRecord {
  const record = parseVersioned(RECORD, line);
  const { seed, run } = record;
  if (seed >= run.seed && seed < run.seed + run.mazes) return record;
  throw new InputError("game record", `seed ${seed} is not one of its run's mazes`);
}

function isCutShort(line: string, firstKey: string): boolean {
  const start = `{"version":${/\d+/.exec(line)?.[0] ?? ""},"${firstKey}":`;
  const beginsRecord = start.startsWith(line.slice(0, start.length));
  if (line === "" || !beginsRecord) return false;
  try {
    JSON.parse(line);
    return false;
  } catch {
    return true;
  }
}

/** Throws unless every record has these settings. `whose` tells the user where they came from. */
export function checkSameRun<Run extends object>(
  records: readonly { readonly run: Run; readonly place: string }[],
  settings: Run,
  whose: string,
): void {
  const shown = (value: unknown): string => JSON.stringify(value) ?? "not set";
  for (const { run, place } of records) {
    for (const name of Object.keys({ ...run, ...settings }) as (keyof Run & string)[]) {
      const [found, wanted] = [shown(run[name]), shown(settings[name])];
      if (found === wanted) continue;
      const contrast =
        name === "agentHash"
          ? `its agent's files are not known to be those of ${whose}; if the agent has changed, name a new file`
          : `its "${name}" is ${found}, but ${wanted} in ${whose}`;
      throw new InputError(
        "mixed-runs",
        `${place} is from a different run: ${printable(contrast)}`,
      );
    }
  }
}

/** A first and a last seed. */
export type Span = readonly [number, number];

export interface Audit {
  /** The first record of each seed, by rising seed. */
  readonly games: readonly GameRecord[];
  readonly missing: readonly Span[];
  readonly doubled: readonly number[];
}

/** Checks that each seed of the run was played exactly once. */
export function audit(records: readonly GameRecord[], run: Settings): Audit {
  const games: GameRecord[] = [];
  const missing: Span[] = [];
  const doubled = new Set<number>();
  let expected = run.seed;
  const skipTo = (seed: number): void => {
    if (seed > expected) missing.push([expected, seed - 1]);
    expected = seed + 1;
  };
  for (const record of records.toSorted((a, b) => a.seed - b.seed)) {
    if (record.seed < expected) doubled.add(record.seed);
    else games.push(record);
    skipTo(record.seed);
  }
  skipTo(run.seed + run.mazes);
  return { games, missing, doubled: [...doubled] };
}
