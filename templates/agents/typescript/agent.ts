/** A maze agent to start from. It wanders, keeps away from monsters, and has no map. */
import { createInterface } from "node:readline";

const LETTERS = "NESW";
const WAYS = [0, 1, 2, 3];

/** What is seen in one direction. */
interface Ray {
  /** E for a wall, X for the exit, M for a monster. */
  end: string;
  /** The open squares before that. */
  length: number;
  /** The squares before the nearest jug. */
  jug: number | undefined;
}

/** All that is remembered within one maze. */
interface Player {
  flask: number;
  heading: number;
  dice: number;
}

/** The rays north, east, south and west, and the juice just taken. */
function parseSight(line: string): { rays: Ray[]; taken: number } {
  const rays = [...line.matchAll(/W|(?:(\d+)J)?(\d+)([EXM])/g)].map(
    ([, jug, length = "0", end = "E"]) => ({ end, length: +length, jug: jug ? +jug : undefined }),
  );
  return { rays, taken: line.endsWith("F") ? Number(line.at(-2)) : 0 };
}

function move(player: Player, rays: Ray[]): string {
  const exit = rays.findIndex((ray) => ray.end === "X");
  if (exit >= 0) return `${LETTERS[exit]} to the exit`;

  const clear = WAYS.filter((way) => rays[way].end === "E" && rays[way].length > 0);
  const onward = clear.filter((way) => way !== (player.heading + 2) % 4);
  const choices = onward.length > 0 ? onward : clear;
  if (choices.length > 0) {
    player.dice = (player.dice * 75) % 65537;
    player.heading = choices[player.dice % choices.length];
    return `${LETTERS[player.heading]} wandering`;
  }

  // Two units hold a monster on the next square for long enough to walk through it.
  const near = rays.findIndex((ray) => ray.end === "M" && ray.length === 0);
  if (near < 0 || player.flask < 2) return `${LETTERS[player.heading]} cornered`;
  player.flask -= 2;
  player.heading = near;
  return `2${LETTERS[near]}${LETTERS[near]} breaking out`;
}

let player: Player = { flask: 0, heading: 0, dice: 1 };
createInterface({ input: process.stdin }).on("line", (line) => {
  if (line.startsWith("m")) {
    player = { flask: Number(line.split(" ")[1]), heading: 0, dice: 1 };
  } else if (!line.startsWith("-") && !line.startsWith("p")) {
    const { rays, taken } = parseSight(line);
    player.flask += taken;
    console.log(move(player, rays));
  }
});
