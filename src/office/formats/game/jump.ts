/**
 * A jump by height and reach, as plain pictures. Each height and reach up to the limits gives a
 * parabola, which is rasterised as a 4-connected path, so that no jump slips between two cells that
 * touch at a corner. A jump may end anywhere along its path: on a ledge, at a wall, under a ceiling.
 */
import type { Condition, Offset, Posture } from "../../rules/action.js";
import { OPEN_FROM_ABOVE } from "./needs.js";

export const MOST_HEIGHT = 12;
export const MOST_REACH = 24;

/** The ways to one end of a jump to the right. Any of them allows it. */
export interface JumpEnd {
  readonly move: Offset;
  readonly ways: Condition[][];
}

/** What a way needs, by cell. */
type Way = Map<string, Condition>;

export function jumpEnds(height: number, reach: number, posture: Posture): JumpEnd[] {
  const ends = new Map<string, { move: Offset; ways: Way[] }>();
  for (let high = 1; high <= height; high++) {
    for (let far = 0; far <= reach; far++) {
      for (const [move, way] of waysAlong(pathOf(high, far), posture)) {
        const end = ends.get(keyOf(move)) ?? { move, ways: [] };
        ends.set(keyOf(move), end);
        if (end.ways.some((other) => asksNoMore(other, way))) continue;
        end.ways = [...end.ways.filter((other) => !asksNoMore(way, other)), new Map(way)];
      }
    }
  }
  return [...ends.values()]
    .sort((a, b) => a.move.dx - b.move.dx || b.move.dy - a.move.dy)
    .map(({ move, ways }) => ({ move, ways: ways.map((way) => [...way.values()]) }));
}

function keyOf({ dx, dy }: Offset): string {
  return `${dx},${dy}`;
}

/** The cells of the feet: up before across while rising, and across before down while falling. */
function pathOf(high: number, far: number): Offset[] {
  const heightAt = (x: number): number =>
    Math.abs(2 * x - far) <= 1 ? high : Math.round((4 * high * x * (far - x)) / far ** 2);
  const path: Offset[] = [];
  let [dx, dy] = [0, 0];
  const riseTo = (height: number): void => {
    while (-dy < height) path.push({ dx, dy: --dy });
  };
  riseTo(Math.max(1, heightAt(0)));
  while (dx < far) {
    riseTo(heightAt(dx + 1));
    path.push({ dx: ++dx, dy });
    const height = dx === far ? 0 : Math.max(1, heightAt(dx));
    while (-dy > height) path.push({ dx, dy: ++dy });
  }
  return path;
}

/** Each cell of a path, with what the body needs up to there. The one `Way` grows as it goes. */
function* waysAlong(path: readonly Offset[], posture: Posture): Generator<[Offset, Way]> {
  const way: Way = new Map();
  const isStanding = posture === "standing";
  const pass = (cell: Condition): void => {
    const isOwn = isStanding && cell.dx === 0 && cell.dy === -1;
    if (!isOwn && !way.has(keyOf(cell))) way.set(keyOf(cell), cell);
  };
  let lastDy = 0;
  for (const { dx, dy } of path) {
    pass({ dx, dy, need: dy > lastDy ? OPEN_FROM_ABOVE : "open" });
    if (isStanding) pass({ dx, dy: dy - 1, need: "open" });
    lastDy = dy;
    yield [{ dx, dy }, way];
  }
}

/** Whether `a` is open wherever `b` is, which makes `b` needless. */
function asksNoMore(a: Way, b: Way): boolean {
  if (a.size > b.size) return false;
  for (const [key, { need }] of a) {
    const other = b.get(key)?.need;
    if (other !== need && other !== OPEN_FROM_ABOVE) return false;
  }
  return true;
}
