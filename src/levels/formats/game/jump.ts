/**
 * A jump by height and reach, as plain pictures. Under one gravity the time in the air goes with the
 * square root of the height, and so does the reach of a lower arc.
 *
 * Each arc is a parabola, which is rasterised as a 4-connected path, so that no jump slips between two
 * cells that touch at a corner. A jump may end anywhere along its path: on a ledge, at a wall, under a ceiling.
 */
import type { Condition, Offset, Posture } from "../../rules/action.js";
import { OPEN_FROM_ABOVE } from "./needs.js";

export const MOST_HEIGHT = 12;
export const MOST_REACH = 24;

const ROUNDING = 1e-9;

/** The ways to one end of a jump to the right. Any of them allows it. */
export interface JumpEnd {
  readonly move: Offset;
  readonly ways: Condition[][];
}

/** A cell of the feet. In an arc that tops out between two rows, the body pokes into the next one. */
interface Step extends Offset {
  readonly pokes: boolean;
}

/** What a way needs, by cell. */
type Way = Map<string, Condition>;

export function jumpEnds(height: number, reach: number, posture: Posture): JumpEnd[] {
  const ends = new Map<string, { move: Offset; ways: Way[] }>();
  for (let cells = 1; cells <= Math.ceil(height); cells++) {
    const high = Math.min(cells, height);
    for (let far = 0; far ** 2 * height <= reach ** 2 * high + ROUNDING; far++) {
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
function pathOf(high: number, far: number): Step[] {
  const top = Math.floor(high);
  const exactAt = (x: number): number =>
    Math.abs(2 * x - far) <= 1 ? high : (4 * high * x * (far - x)) / far ** 2;
  const heightAt = (x: number): number => Math.min(top, Math.round(exactAt(x)));
  const path: Step[] = [];
  let [dx, dy] = [0, 0];
  const visit = (): void =>
    void path.push({ dx, dy, pokes: -dy === top && exactAt(dx) > top + ROUNDING });
  const riseTo = (height: number): void => {
    for (; -dy < height; visit()) dy--;
  };
  riseTo(Math.max(1, heightAt(0)));
  while (dx < far) {
    riseTo(heightAt(dx + 1));
    dx++;
    visit();
    const height = dx === far ? 0 : Math.max(1, heightAt(dx));
    for (; -dy > height; visit()) dy++;
  }
  return path;
}

/** Each cell of a path, with what the body needs up to there. The one `Way` grows as it goes. */
function* waysAlong(path: readonly Step[], posture: Posture): Generator<[Offset, Way]> {
  const way: Way = new Map();
  const isStanding = posture === "standing";
  const pass = (cell: Condition): void => {
    const isOwn = isStanding && cell.dx === 0 && cell.dy === -1;
    if (!isOwn && !way.has(keyOf(cell))) way.set(keyOf(cell), cell);
  };
  let lastDy = 0;
  for (const { dx, dy, pokes } of path) {
    pass({ dx, dy, need: dy > lastDy ? OPEN_FROM_ABOVE : "open" });
    if (isStanding) pass({ dx, dy: dy - 1, need: "open" });
    if (pokes) pass({ dx, dy: dy - (isStanding ? 2 : 1), need: "open" });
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
