/** The task that fits a level. */
import type { LevelMap } from "../../rules/map.js";
import { movesOf } from "../../rules/platformer/moves.js";
import type { Puzzle } from "../../rules/puzzle.js";
import type { Memory } from "../stores/memory.js";
import type { Work } from "../work.js";
import { LevelTask, type View } from "./level-task.js";
import { PlatformerTask } from "./platformer-task.js";

export function taskOf(puzzle: Puzzle, memory: Memory, view?: View): LevelTask {
  return new (puzzle.map.setting?.platformer ? PlatformerTask : LevelTask)(puzzle, memory, view);
}

/** Grounding a place cannot pause, so a search first makes a platformer's moves, in slices. */
export function* prepareMoves({ setting, start }: LevelMap): Work {
  if (setting?.platformer) yield* movesOf(setting.platformer).prepare(start);
}
