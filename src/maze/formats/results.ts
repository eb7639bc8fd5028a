/** Results files: JSON Lines, a game a line. Every line says which run it belongs to. */
import * as v from "valibot";
import { fromSource, InputError } from "../../base/errors.js";
import { printable, splitLines } from "../../base/text.js";
import { Count, parseVersioned } from "../../base/versioned.js";
import { STYLES } from "../protocol/style.js";
import { DEFAULT_LAYOUT } from "../rules/layouts/layout.js";
import { ENDINGS } from "../rules/result.js";
import { SET_NAMES } from "../rules/sets.js";
import { LAYOUT_VERSION, StoredLayout, storedFor } from "./layout-version.js";

export const RunSettings = v.object({
  agent: v.array(v.string()),
  bundled: v.boolean(),
  set: v.picklist(SET_NAMES),
  mazes: Count,
  seed: Count,
  monsters: v.picklist(STYLES),
  layout: StoredLayout,
  maxMoves: Count,
  moveTime: v.number(),
  startTime: v.number(),
});

const Line = v.object({
  seed: Count,
  outcome: v.picklist(ENDINGS),
  moves: Count,
  fault: v.optional(v.string()),
  shard: v.string(),
  run: RunSettings,
});

export type Settings = v.InferOutput<typeof RunSettings>;
export type GameRecord = v.InferOutput<typeof Line>;

/** A record, and the file and line that it came from. */
export type Located = GameRecord & { readonly place: string };

/** The version and the migrations of a line of results, and of a line of grades. */
export const LINE_VERSIONS = {
  version: LAYOUT_VERSION,
  migrations: {
    1: (old: { readonly run?: unknown }) => ({
      ...old,
      run: { ...(old.run as object), layout: DEFAULT_LAYOUT },
    }),
  },
};

const RECORD = { name: "game record", ...LINE_VERSIONS, schema: Line };

export function makeRecord({ seed, outcome, moves, fault, shard, run }: GameRecord): string {
  return makeLine({ seed, outcome, moves, fault, shard, run });
}

/** One line of a results or grades file, at the oldest version that can hold its run's layout. */
export function makeLine<T extends { readonly run: Pick<Settings, "layout"> }>(record: T): string {
  const { version, layout } = storedFor(record.run.layout);
  return `${JSON.stringify({ version, ...record, run: { ...record.run, layout } })}\n`;
}

/** How a line begins, in every version so far. */
export function lineStarts(firstKey: string): string[] {
  const start = (_: unknown, index: number): string => `{"version":${index + 1},"${firstKey}":`;
  return Array.from({ length: LINE_VERSIONS.version }, start);
}

export interface Lines<T> {
  readonly records: (T & { readonly place: string })[];
  /** Whether the last line was cut short, as by a kill. It is left out. */
  readonly torn: boolean;
}

export type Results = Lines<GameRecord>;

export function parseResults(text: string, source: string): Results {
  return parseLines(text, source, lineStarts("seed"), parseRecord);
}

/** Reads a file that is written a record at a time. Every record begins with one of `starts`. */
export function parseLines<T>(
  text: string,
  source: string,
  starts: readonly string[],
  parse: (line: string) => T,
): Lines<T> {
  const lines = splitLines(text);
  const torn = /[^\r\n]/.test(text.slice(-1)) && isCutShort(lines.at(-1) ?? "", starts);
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

function isCutShort(line: string, starts: readonly string[]): boolean {
  const beginsRecord = starts.some((start) => start.startsWith(line.slice(0, start.length)));
  if (line === "" || !beginsRecord) return false;
  try {
    JSON.parse(line);
    return false;
  } catch {
    return true;
  }
}

/** Throws unless every record has these settings. `whose` tells the user where they came from. */
export function checkSameRun(records: readonly Located[], settings: Settings, whose: string): void {
  const names = Object.keys(RunSettings.entries) as (keyof Settings)[];
  const wanted = names.map((name) => JSON.stringify(settings[name]));
  for (const { run, place } of records) {
    names.forEach((name, index) => {
      const found = JSON.stringify(run[name]);
      if (found === wanted[index]) return;
      const contrast = `its "${name}" is ${found}, but ${wanted[index]} in ${whose}`;
      throw new InputError(
        "mixed-runs",
        `${place} is from a different run: ${printable(contrast)}`,
      );
    });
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
