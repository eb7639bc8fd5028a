import type { Action } from "./action.js";
import type { CellKind } from "./cell-kinds.js";
import { hasExit, type Point, PUZZLE_SETTING, type Setting, withMarks } from "./map.js";

const MARKS = ["start", "goal", "coin"] as const;

/** What a cell may be besides its terrain. */
export type Mark = (typeof MARKS)[number];

/** What a tile stands for: the index of a kind of cell, or a mark. */
export type Meaning = number | Mark;

/** All that a rules file says. It is plain data, so it can be sent to a worker. */
export interface Game extends Pick<Setting, "kinds" | "posture" | "softlocks"> {
  /** Version 1 is the puzzle, perhaps with other actions. */
  readonly version: 1 | 2;
  readonly actions: readonly Action[];
  /** Only those that the rules declare. `settingFor` gives all four. */
  readonly edges: Partial<Setting["edges"]>;
  /** Where the feet start in a level with no start tile. */
  readonly start?: Point;
  /** The declared tiles, by their character or their name in an editor. */
  readonly tiles: ReadonlyMap<string, Meaning>;
  /** Warnings about the rules file. */
  readonly notes: readonly string[];
}

const EDGES_WITH_GOAL = { top: "open", right: "open", bottom: "deadly", left: "open" } as const;

/** The setting of a level with these goals and coins. Where there is a goal, only a declared edge is an exit. */
export function settingFor(
  game: Game,
  marks: Pick<Setting, "goals" | "coins"> = PUZZLE_SETTING,
): Setting {
  const { kinds, posture, softlocks } = game;
  const declaresGoal = [...game.tiles.values()].includes("goal");
  const hasGoal = declaresGoal || marks.goals.size > 0;
  const edges = { ...(hasGoal ? EDGES_WITH_GOAL : PUZZLE_SETTING.edges), ...game.edges };
  const needsGoal = declaresGoal && !hasExit({ edges });
  return withMarks({ kinds, edges, posture, needsGoal, softlocks }, marks);
}

/** The words that are meanings in a game with these kinds. */
export function meaningNames(kinds: readonly CellKind[]): string[] {
  return [...kinds.map(({ name }) => name), ...MARKS];
}

/** The meaning that a word is, in any letter case. */
export function meaningNamed(kinds: readonly CellKind[], word: string): Meaning | undefined {
  const lower = word.toLowerCase();
  const kind = kinds.findIndex(({ name }) => name === lower);
  return kind >= 0 ? kind : MARKS.find((mark) => mark === lower);
}
