/** Meanings as the words of a rules file, and cells that are painted over a level's files. */
import type { Layout } from "../../../levels/formats/level/layout.js";
import { fixturesFor } from "../../../levels/formats/level/wiring.js";
import { characterThing } from "../../../levels/formats/things/thing.js";
import { FIXTURE_SORTS } from "../../../levels/rules/fixtures.js";
import {
  type Game,
  type Meaning,
  meaningNamed,
  nameOfMeaning,
} from "../../../levels/rules/game.js";
import type { Stroke } from "../../formats/work.js";

/** Such as `solid`, or `door not red`. */
export function wordsFor(game: Pick<Game, "kinds">, meaning: Meaning): string {
  if (typeof meaning !== "object") return nameOfMeaning(game, meaning);
  return `${meaning.sort} ${meaning.isReversed ? "not " : ""}${meaning.name}`;
}

export function meaningIn({ kinds }: Game, words: string): Meaning | undefined {
  const [, first, not, name]: (string | undefined)[] = /^(\w+) (not )?(.+)$/.exec(words) ?? [];
  const sort = FIXTURE_SORTS.find((it) => it === first);
  if (!sort || name === undefined) return meaningNamed(kinds, words);
  return fixturesFor({ sort, name, label: "", isReversed: !!not }, characterThing(""))[0];
}

/** Terrain clears its cell, and anything else lies on top. A start gives way to the level's own. */
export function applyStrokes(layout: Layout, strokes: readonly Stroke[], game: Game): void {
  const { width, height, cells, marks, placed, world } = layout;
  const cleared = new Set<number>();
  const added: Layout["placed"] = [];
  for (const [name, x, y, words] of strokes) {
    const room = world ? world.rooms.find((it) => it.name === name) : { x: 0, y: 0, width, height };
    const meaning = meaningIn(game, words);
    if (!room || x >= room.width || y >= room.height || meaning === undefined) continue;
    const cell = (room.y + y) * width + room.x + x;
    if (typeof meaning === "object") added.push([cell, meaning]);
    else if (typeof meaning === "number") {
      cells[cell] = meaning;
      cleared.add(cell);
      for (const mark of [marks.goal, marks.coin]) mark.delete(cell);
    } else if (meaning !== "start" || marks.start.size === 0) marks[meaning].add(cell);
  }
  if (cleared.size + added.length === 0) return;
  const all = [...placed.splice(0).filter(([cell]) => !cleared.has(cell)), ...added];
  for (const each of all) placed.push(each);
}
