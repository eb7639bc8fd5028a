/** Grounds a platformer: its pictures as in any level, and its moves. */
import type { Action, Flight, Posture, Spot, Touch } from "../../rules/action.js";
import { kindMayMeet } from "../../rules/cell-kinds.js";
import { hasExit, isInside, type LevelMap, type Platformer, settingOf } from "../../rules/map.js";
import { FALLING, keyOf, picturesFor } from "../../rules/platformer/physics.js";
import { MOST_EFFORT } from "../../rules/platformer/ways.js";
import type { Puzzle } from "../../rules/puzzle.js";
import { actionsAt, cellsOfBody, feetAfter, indexOf, shifted } from "../../rules/state.js";
import type { Memory } from "../stores/memory.js";
import { BARRED, ENDS, FINISH, layerOf, LevelTask, type View } from "./level-task.js";
import { FALSE, literalOf, TAKES, TRUE } from "./literal.js";
import { END, START } from "./task.js";

/** The searches price an edge by a table of actions, in which these stand for the moves of each effort. */
const PRICES = Array.from({ length: MOST_EFFORT + 1 }, (_, effort): Action => ({
  ...FINISH,
  name: "move",
  effort,
}));

const BYTES_PER_MOVE = 500;

/** A stretch of a flight: the cells that it touches, and whether the level can end right after them. */
interface Leg {
  readonly cells: readonly number[];
  readonly finishes: boolean;
}

/** The searches take coins at places, so a move that takes some in the air goes through places of its own. */
interface Waystation {
  readonly coins: number[];
  readonly finishes: boolean;
  /** Makes the one place that it leads to. So each place is made along with an edge into it. */
  readonly next: () => number;
}

export class PlatformerTask extends LevelTask {
  /** The game's own actions, with its skills. */
  private readonly own: readonly Action[];
  /** The move that begins with each edge. */
  private readonly moves = new Map<number, Action>();
  /** The places of a hero who does not stand, by their layer and spot. */
  private readonly perched = new Map<string, number>();
  private readonly perches = new Map<number, number>();
  private readonly waystations = new Map<number, Waystation>();
  /** Moves that go on alike share their waystations, of which there would otherwise be thousands. */
  private readonly byFuture = new Map<string, number>();
  /** For the place being grounded: the least effort of a move to each target that is always allowed. */
  private readonly cheapest = new Map<number, number>();

  constructor(puzzle: Puzzle, memory: Memory, view?: View) {
    const { physics } = settingOf(puzzle.map).platformer as Platformer;
    const actions = picturesFor(physics, puzzle.actions);
    super({ ...puzzle, actions }, memory, view, PRICES);
    this.own = actions;
    const { start } = puzzle.map;
    if (!start.perch) return;
    this.perches.set(START, start.perch);
    this.perched.set(`${this.layer(START)} ${keyOf(start)}`, START);
  }

  override placeAt(spot: Spot, posture: Posture, stage = 0): number {
    if (!spot.perch) return super.placeAt(spot, posture, stage);
    const key = `${layerOf(posture, stage)} ${keyOf(spot)}`;
    const place = this.perched.get(key) ?? this.addPlace(spot, layerOf(posture, stage));
    this.perched.set(key, place);
    return place;
  }

  override point(fact: number): Spot {
    const perch = this.perches.get(fact);
    return perch ? { x: this.x(fact), y: this.y(fact), perch } : super.point(fact);
  }

  override step(edge: number): Action | undefined {
    return this.action(edge) < this.own.length ? super.step(edge) : this.moves.get(edge);
  }

  override onward(place: number): number | undefined {
    if (!this.waystations.has(place) || this.expand(place) === this.firstEdge(place))
      return undefined;
    return this.target(this.firstEdge(place)) >= START ? this.firstEdge(place) : undefined;
  }

  override coinsAt(place: number): number[] {
    return this.waystations.get(place)?.coins ?? super.coinsAt(place);
  }

  protected override isPerch(place: number): boolean {
    return this.perches.has(place);
  }

  protected override ground(place: number): void {
    const station = this.waystations.get(place);
    if (!station) return super.ground(place);
    const next = station.next();
    if (next !== BARRED) this.addArrival(place, next, this.own.length);
    if (station.finishes) this.addEdge(place, END, this.actions.length - 1);
  }

  protected override groundMoves(place: number): void {
    this.cheapest.clear();
    for (const move of actionsAt(this.map, this.own, this.point(place)))
      if (move.flight && move.from === this.posture(place) && this.mayTake(move, move.flight))
        this.groundMove(place, move, move.flight);
  }

  protected override stageAfter(place: number, x: number, y: number, isStanding: boolean): number {
    return isInside(this.map, { x, y })
      ? this.stageAt({ x, y }, this.layer(place) >> 1)
      : super.stageAfter(place, x, y, isStanding);
  }

  protected override addArrival(place: number, target: number, action: number): void {
    const station = this.waystations.get(target);
    if (!station) return super.addArrival(place, target, action);
    for (const coin of station.coins) this.addLiteral(literalOf(coin, TAKES));
    this.addEdge(place, target, action);
  }

  /** False if no state allows a move. */
  private mayTake({ conditions }: Action, { from, needs }: Flight): boolean {
    const { map } = this;
    return (
      (this.keys !== undefined || needs.length === 0) &&
      conditions.every((it) => {
        const cell = shifted(from, it);
        return (
          kindMayMeet(settingOf(map).kinds, map.cells[indexOf(map, cell)], it.need) ||
          this.gateAt(cell.x, cell.y, true)
        );
      })
    );
  }

  private groundMove(place: number, move: Action, flight: Flight): void {
    const { keys } = this;
    const legs = legsOf(this.map, flight);
    const target = this.firstTarget(place, move, legs);
    if (target === BARRED || move.effort >= (this.cheapest.get(target) ?? Infinity)) return;
    if (!keys && move.conditions.length === 0) this.cheapest.set(target, move.effort);
    this.addCellLiterals(
      place,
      move.conditions.map(({ dx, dy, need }) => ({ dx, dy, mode: need === "open" ? TRUE : FALSE })),
    );
    if (keys) this.addKeyLiterals(keys, flight.from, move);
    const items =
      target < START
        ? []
        : legs.flatMap(({ cells }) => cells.flatMap((it) => keys?.items.get(it) ?? []));
    for (const item of new Set(items)) this.addLiteral(literalOf(item, TAKES));
    this.memory.charge(BYTES_PER_MOVE);
    this.moves.set(this.edgeCount, move);
    this.addArrival(place, target, this.own.length + move.effort);
  }

  /** Where a move's first edge leads, or BARRED. */
  private firstTarget(place: number, move: Action, legs: readonly Leg[]): number {
    const { coins } = this;
    const feet = this.point(place);
    const landing = move.flight?.lands ? feetAfter(this.map, feet, move) : undefined;
    let stage = this.layer(place) >> 1;
    for (const { cells, finishes } of legs) {
      stage = this.stageAmong(cells, stage);
      if (finishes && coins.size === 0 && stage === this.waypoints.length) return END;
    }
    // What lies where the body lands is taken, or finished at, by being there.
    const body = landing ? cellsOfBody(this.map, { feet: landing, posture: move.to }) : [];
    const isAtLanding = move.flight?.touches.every(
      (it) => isInside(this.map, it) && body.includes(indexOf(this.map, it)),
    );
    const ahead = (isAtLanding ? [] : legs)
      .map(({ cells, finishes }) => ({
        coins: [...new Set(cells.flatMap((cell) => coins.get(cell) ?? []))].sort((a, b) => a - b),
        finishes,
      }))
      .filter((leg) => coins.size > 0 && (leg.finishes || (landing && leg.coins.length > 0)));
    const placeOf = (at: number): number => {
      if (at === ahead.length) {
        if (!landing) return this.view.death ?? BARRED;
        const last = this.stageAt(landing, stage);
        return last === ENDS ? END : this.placeAt(landing, move.to, last);
      }
      const spot = landing ?? { ...feet, perch: FALLING };
      const future = JSON.stringify([stage, !landing, keyOf(spot), ahead.slice(at)]);
      if (!this.byFuture.has(future)) {
        this.byFuture.set(future, this.factCount);
        this.waystations.set(this.factCount, { ...ahead[at], next: () => placeOf(at + 1) });
        this.addPlace(spot, this.layer(place));
      }
      return this.byFuture.get(future) as number;
    };
    return placeOf(0);
  }

  /** The stage after the body comes to a spot, or ENDS. Any of its cells touches a waypoint or a goal. */
  private stageAt(feet: Spot, from: number): number {
    const body = cellsOfBody(this.map, { feet, posture: "crouching" });
    const stage = this.stageAmong(body, from);
    const ends = this.endsAnywhere || body.some((it) => this.ends?.has(it));
    return ends && stage === this.waypoints.length ? ENDS : stage;
  }

  private stageAmong(cells: readonly number[], stage: number): number {
    return cells.includes(this.waypoints[stage]) ? this.stageAmong(cells, stage + 1) : stage;
  }

  private addPlace({ x, y, perch }: Spot, layer: number): number {
    if (perch) this.perches.set(this.factCount, perch);
    return this.addFact(x, y, layer);
  }
}

/** A flight, cut after its last touch that can end the level. More coins are taken by then than at any other. */
function legsOf(map: LevelMap, { touches }: Flight): Leg[] {
  const setting = settingOf(map);
  const canEnd = (touch: Touch): boolean =>
    isInside(map, touch)
      ? (setting.endsWithLastCoin ? setting.coins : setting.goals).has(indexOf(map, touch))
      : hasExit(setting);
  const cut = touches.findLastIndex(canEnd) + 1;
  return [touches.slice(0, cut), touches.slice(cut)].flatMap((part, at) =>
    part.length > 0
      ? {
          cells: part.filter((it) => isInside(map, it)).map((it) => indexOf(map, it)),
          finishes: at === 0,
        }
      : [],
  );
}
