import { read } from "./support.js";

export const DIGGER = read("examples/games/digger.rules");
export const PLATFORMER = read("examples/games/platformer.rules");

/** The puzzle's moves between walls, with a start, goals, spikes and coins. */
export const dungeon = (...more) =>
  [
    "version: 2",
    "actions: office",
    "edge top right bottom left: wall",
    "tile @: start",
    "tile G: goal",
    "tile ^: deadly",
    "tile *: coin",
    ...more,
  ].join("\n");

/** The cave of the manual, for levels drawn as text. */
export const CAVE = read("examples/cave/cave.rules").replace(
  "hero:",
  "tile @: start\ntile G: goal\ntile ^: deadly\ntile *: coin\ntile .: empty\nhero:",
);

export const CAVES = {
  flat: "......\n@....G\n######\n",
  gap: "......\n......\n@....G\n##..##\n",
  walled: "...#..\n...#..\n@..#.G\n######\n",
  well: "......\n......\n@....G\n##.###\n##.###\n##.###\n######\n",
};
