import type { Action } from "./action.js";
import { type CellKind, EMPTY } from "./cell-kinds.js";
import type { Fixture } from "./fixtures.js";
import { hasExit, type Point, PUZZLE_SETTING, type Setting, withMarks } from "./map.js";
import type { Physics } from "./platformer/physics.js";

const MARKS = ["start", "goal", "coin"] as const;

/** What a cell may be besides its terrain. */
export type Mark = (typeof MARKS)[number];

/** What a tile stands for: the index of a kind of cell, a mark, or a fixture whose name may have keys in it. */
export type Meaning = number | Mark | Fixture;

/** The meaning that a line of a rules file gives. */
export interface Declared {
  readonly line: number;
  readonly meaning: Meaning;
}

/** `KEY=VALUE`. */
export interface KeyCondition {
  readonly key: string;
  /** The value, in which `*` stands for any text. */
  readonly pattern: string;
  /** The least and the greatest number that fit, if the value is a number or a range. */
  readonly range?: readonly [number, number];
}

export interface MatchLine extends Declared {
  /** None for `match *`. */
  readonly conditions: readonly KeyCondition[];
}

/** A name on a line of a rules file, in which `*` stands for any text. */
export interface Named {
  readonly line: number;
  readonly pattern: string;
}

/** A start or a goal that the rules give to the levels of some name. */
export interface Placed extends Named {
  readonly mark: "start" | "goal";
  readonly point: Point;
}

/** All that a rules file says. It is plain data, so it can be sent to a worker. */
export interface Game extends Pick<Setting, "kinds" | "posture" | "softlocks"> {
  /** A file with no header is the puzzle, perhaps with other actions. Its cases must say their P. */
  readonly isPuzzle: boolean;
  readonly actions: readonly Action[];
  /** Under `moves: platformer`. */
  readonly physics?: Physics;
  /** Only those that the rules declare. `settingFor` gives all four. */
  readonly edges: Partial<Setting["edges"]>;
  /** Where the feet start in a level with no start tile. */
  readonly start?: Point;
  /** The `tile` lines, by each character or editor's name in them. */
  readonly tiles: ReadonlyMap<string, Declared>;
  readonly matches: readonly MatchLine[];
  /** The properties and tags that need no other mention. */
  readonly ignored: readonly Named[];
  readonly places: readonly Placed[];
  /** Whether some line gives a goal. */
  readonly declaresGoal: boolean;
  /** Whether the rooms of a project, a world or a folder are one level. */
  readonly isJoined: boolean;
  /** Patterns of the files that are no levels. */
  readonly skipped: readonly string[];
}

const EDGES_WITH_GOAL = { top: "open", right: "open", bottom: "deadly", left: "open" } as const;

/** The setting of a level with these goals and coins. Where there is a goal, only a declared edge is an exit. */
export function settingFor(
  game: Game,
  marks: Pick<Setting, "goals" | "coins"> = PUZZLE_SETTING,
): Setting {
  const { kinds, posture, softlocks, declaresGoal } = game;
  const hasGoal = declaresGoal || marks.goals.size > 0;
  const edges = { ...(hasGoal ? EDGES_WITH_GOAL : PUZZLE_SETTING.edges), ...game.edges };
  const needsGoal = declaresGoal && !hasExit({ edges });
  return withMarks({ kinds, edges, posture, needsGoal, softlocks }, marks);
}

/** The words that a line may give as a meaning, in a game with these kinds. */
export function meaningWords(kinds: readonly CellKind[]): string[] {
  return [...new Set([...kinds.map(({ name }) => name), ...MARKS, "one-way", "scenery"])];
}

/** The meaning that a word is, in any letter case. A game's own kind wins over `scenery`. */
export function meaningNamed(kinds: readonly CellKind[], word: string): number | Mark | undefined {
  const lower = word.toLowerCase().replace(/\s+/g, " ");
  const kind = kinds.findIndex(({ name }) => name === lower);
  if (kind >= 0) return kind;
  return lower === "scenery" ? EMPTY : MARKS.find((mark) => mark === lower);
}

export function nameOfMeaning({ kinds }: Pick<Game, "kinds">, meaning: Meaning): string {
  if (typeof meaning === "object") return meaning.sort;
  return typeof meaning === "number" ? kinds[meaning].name : meaning;
}
