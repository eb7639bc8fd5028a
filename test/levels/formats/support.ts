import { parseGame } from "../../../src/levels/formats/game/game-file.js";
import { readLevel } from "../../../src/levels/formats/level/levels.js";

/** A game of the puzzle's actions with these header lines. */
export const rulesWith = (...lines) => ["version: 2", "actions: office", ...lines].join("\n");

/** `files` holds the texts that the level refers to. */
export function load(text, rules = rulesWith(), { files = {}, name = "", ...options } = {}) {
  const file = { name, text, readFile: (path) => files[path] };
  return readLevel(file, { game: parseGame(rules), ...options });
}

/** A map's rows, with `@` for the start, `G` for a goal, `*` for a coin and `.` for an empty cell. */
export function drawn({ map: { width, height, cells, start, setting } }) {
  const symbols = Array.from(cells, (kind) => setting.kinds[kind].symbol.replace(" ", "."));
  for (const cell of setting.goals) symbols[cell] = "G";
  for (const cell of setting.coins) symbols[cell] = "*";
  symbols[start.y * width + start.x] = "@";
  return Array.from({ length: height }, (_, y) =>
    symbols.slice(y * width, (y + 1) * width).join(""),
  );
}
