/** The maps of the part `hard`, with what is known of their answers. */
import { existsSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { randomStream } from "../../src/base/random.js";
import { splitLines } from "../../src/base/text.js";
import { packagePath } from "../../src/system/package.js";
import { makeCase } from "../../src/levels/formats/case.js";
import { drawTower } from "../../src/levels/generate/tower.js";
import { entriesOf } from "./tiers.js";

export interface HardMap {
  readonly name: string;
  readonly text: string;
  /** The path of its rules file, if it has one. */
  readonly rules?: string;
  /** The least effort lies from `lower` to `upper`. Infinity stands for no hope. */
  readonly lower: number;
  readonly upper: number;
}

/** Only `chance` and `map` are needed. */
interface Line {
  readonly chance: number;
  readonly map: readonly string[];
  readonly name?: string;
  readonly rules?: string | null;
  readonly status?: string;
  readonly lowerBound?: number | null;
  readonly bestKnown?: number | null;
  /** By configuration. An effort of null is a proof that there is no hope. */
  readonly fastDownward?: Readonly<Record<string, { readonly effort: number | null }>>;
}

export function readHardMaps(file: string): HardMap[] {
  return splitLines(readFileSync(file, "utf8")).flatMap((text, index) => {
    if (text.trim() === "") return [];
    const line = JSON.parse(text) as Line;
    const isHopeless =
      line.status === "hopeless" ||
      Object.values(line.fastDownward ?? {}).some(({ effort }) => effort === null);
    return {
      name: line.name ?? `line ${index + 1}`,
      text: `${[line.chance, ...line.map].join("\n")}\n`,
      rules: line.rules ? findRules(line.rules, file) : undefined,
      lower: isHopeless ? Infinity : (line.lowerBound ?? 0),
      upper: line.bestKnown ?? Infinity,
    };
  });
}

/** Beside the file that names them, or else among the examples. */
function findRules(name: string, file: string): string {
  const beside = resolve(dirname(file), name);
  return existsSync(beside) ? beside : packagePath(`examples/office/${name}`);
}

export function listedTowers(): HardMap[] {
  return entriesOf("tower").map(({ file, effort }) => ({
    name: file.replace(".txt", ""),
    text: readFileSync(packagePath(`cases/bench/${file}`), "utf8"),
    lower: effort ?? 0,
    upper: effort ?? Infinity,
  }));
}

export function seededTowers(): HardMap[] {
  return [1, 2, 3, 4, 5, 6, 7, 8, 9].map((seed) => ({
    name: `tower-1000x201-p60-seed${seed}`,
    text: makeCase({ map: drawTower(1000, 201, randomStream(seed)), chance: 60 }),
    lower: 0,
    upper: Infinity,
  }));
}
