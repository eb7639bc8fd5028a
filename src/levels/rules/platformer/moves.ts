/** The moves of a platformer's hero, as actions that belong to one place each. */
import type { Action, Flight } from "../action.js";
import { type Platformer, settingOf, type Spot } from "../map.js";
import type { Slow } from "./flight.js";
import { stepsFrom } from "./steps.js";
import { arcOf, flightsFrom, type Way } from "./ways.js";
import { type Ledge, Ledges } from "./ledges.js";
import { HOVERING, keyOf, ON_TOP, trueSpot } from "./physics.js";
import { Terrain } from "./terrain.js";
import { skillsOf } from "./trail.js";

const known = new WeakMap<Platformer, Moves>();

/** They are made from the level as it was read, so a move keeps its name and effort all through a game. */
export function movesOf(platformer: Platformer): Moves {
  let moves = known.get(platformer);
  if (!moves) known.set(platformer, (moves = new Moves(platformer)));
  return moves;
}

export class Moves {
  readonly ledges: Ledges;
  /** The names of the game's pictures, which no move may have, each with how often it is used. */
  private readonly drawn: ReadonlyMap<string, number>;
  private readonly bySpot = new Map<string, Action[]>();
  private readonly making = new Map<string, Slow<void>>();
  /** The places from which no flight leads to one whose moves are not made. */
  private readonly prepared = new Set<string>();
  private drawnLast?: { readonly key: string; readonly ways: readonly Way[] };

  constructor(private readonly platformer: Platformer) {
    this.ledges = new Ledges(platformer.physics, new Terrain(platformer));
    this.drawn = new Map(
      platformer.actions.flatMap(({ isSkill, name }) => (isSkill ? [] : [[name, 1]])),
    );
  }

  from(place: Spot): readonly Action[] {
    const spot = trueSpot(place);
    finish(this.make(spot));
    return this.bySpot.get(keyOf(spot)) ?? [];
  }

  /** The x and y of the middle of the feet at each frame, in cells. To keep every arc would take much memory, so its ledge is simulated again. */
  arcOf({ from, index }: Flight): number[] {
    if (index < 0) return [];
    const ledge = this.ledges.ledgeOf(from);
    if (this.drawnLast?.key !== keyOf(ledge))
      this.drawnLast = { key: keyOf(ledge), ways: finish(flightsFrom(this.ledges, ledge)) };
    const { flight } = this.drawnLast.ways[index];
    return flight ? arcOf(this.ledges, flight) : [];
  }

  /** Makes the moves of all places that flights lead to from one. This can pause, and `from` cannot. */
  *prepare(start: Spot): Slow<void> {
    const { level } = this.platformer;
    const arrivals = Array.from(level.setting?.fixtures?.links.values() ?? [], ({ to }) =>
      this.ledges.fitted(this.ledges.terrain.point(to)),
    );
    const spots = new Map([start, ...arrivals].map((it) => [keyOf(trueSpot(it)), trueSpot(it)]));
    for (const [key, spot] of spots) {
      if (this.prepared.has(key)) continue;
      yield* this.make(spot);
      for (const { move, flight } of this.bySpot.get(key) ?? []) {
        if (!flight?.lands) continue;
        const next = trueSpot({
          x: flight.from.x + move.dx,
          y: flight.from.y + move.dy,
          perch: flight.perch,
        });
        spots.set(keyOf(next), next);
      }
    }
    for (const key of spots.keys()) this.prepared.add(key);
  }

  /** Searches that take turns may each ask for one ledge, so they share its simulation. */
  private *make(spot: Spot): Slow<void> {
    const { ledges, bySpot, making } = this;
    if (bySpot.has(keyOf(spot)) || !ledges.terrain.holds(spot.x, spot.y)) return;
    const ledge = ledges.ledgeOf(spot);
    const work = making.get(keyOf(ledge)) ?? this.makeAll(ledge);
    making.set(keyOf(ledge), work);
    for (let slice = work.next(); !slice.done; slice = work.next()) yield slice.value;
    making.delete(keyOf(ledge));
  }

  private *makeAll(ledge: Ledge): Slow<void> {
    const flights = yield* flightsFrom(this.ledges, ledge);
    const indices = new Map(flights.map((way, index) => [way, index]));
    for (let x = ledge.x; x <= ledge.last; x++) {
      const [feet, names] = [{ x, y: ledge.y, perch: ledge.perch }, new Map(this.drawn)];
      const ways = [...stepsFrom(this.ledges, feet), ...flights.filter(({ from }) => from === x)];
      this.bySpot.set(
        keyOf(feet),
        ways.map((way) => this.actionOf(way, indices.get(way) ?? -1, feet, names)),
      );
    }
  }

  private actionOf(
    { from, to, trail, effort, verb }: Way,
    index: number,
    feet: Spot,
    names: Map<string, number>,
  ): Action {
    const { terrain } = this.ledges;
    const named = (spot: Spot): Spot =>
      terrain.has(spot.x, spot.y) ? spot : { x: spot.x, y: spot.y + 1, perch: ON_TOP };
    const { posture } = settingOf(terrain.level);
    const end = to ?? trail.touches.at(-1) ?? feet;
    const [first, last]: Spot[] = [named(feet), to ? named(to) : end];
    const { y } = first;
    const plain =
      nameOf(verb, end.x - from, end.y - feet.y) +
      (!to?.perch ? "" : to.perch <= HOVERING ? " to reach" : " to wall");
    const count = (names.get(plain) ?? 0) + 1;
    names.set(plain, count);
    const conditions = trail.gates.map((gate) => {
      const cell = terrain.point(gate >> 1);
      return { dx: cell.x - from, dy: cell.y - y, need: gate & 1 ? "open" : "blocked" };
    });
    const skills = skillsOf(trail);
    return {
      name: count > 1 ? `${plain} (${count})` : plain,
      effort,
      chance: 100,
      from: posture,
      to: posture,
      move: { dx: terrain.wrapped(end.x) - from, dy: last.y - y },
      conditions,
      smashes: [],
      flight: {
        from: first,
        skills,
        needs: skillsOf(trail, true).flatMap((skill) => terrain.needs.get(skill) ?? []),
        touches: trail.touches.map((it) => ({ ...it, x: terrain.wrapped(it.x) })),
        lands: to !== undefined,
        perch: last.perch,
        index,
      },
    };
  }
}

function finish<Result>(work: Slow<Result>): Result {
  for (let slice = work.next(); ; slice = work.next()) if (slice.done) return slice.value;
}

/** `Jump 2 up 3 Right`, `Run Left` or `Climb Up`. */
function nameOf(verb: string, dx: number, dy: number): string {
  const isStep = ["Run", "Climb", "Ride"].includes(verb) && Math.abs(dx) <= 1;
  const rise =
    dy === 0 ? [] : isStep ? [dy < 0 ? "Up" : "Down"] : [Math.abs(dy), dy < 0 ? "up" : "down"];
  const across = dx === 0 ? [] : [...(isStep ? [] : [Math.abs(dx)]), dx < 0 ? "Left" : "Right"];
  return [verb, ...rise, ...across].join(" ");
}
