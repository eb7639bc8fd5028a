/** Follows each monster that has been seen, on the assumption of one style. */
import { type Style, STYLE_TRAITS } from "../../protocol/style.js";
import { type Cell, NOWHERE, spanBetween, STEP, WAY_COUNT } from "../grid.js";
import { screens, type Terrain } from "../map/terrain.js";
import { cellOf, makePose, MonsterModel, moved, struck } from "./monster.js";
import { addGuess, SOLID, type Track, weightWhere } from "./track.js";

/** One move of yours. */
export interface Move {
  readonly from: Cell;
  readonly to: Cell;
  /** The direction from `from` to `to`, or `NOWHERE`. */
  readonly step: number;
  /** The cell of the monster that you hit, and with how much. */
  readonly hit: { readonly cell: Cell; readonly units: number } | undefined;
}

/** What you saw after it. */
export interface Glimpse {
  readonly monsters: readonly Cell[];
  /** Whether a monster on this cell would have been seen. */
  readonly shows: (cell: Cell) => boolean;
}

/** Lighter guesses are forgotten. */
const FAINT = 0.015;
/** The chance that the model is simply wrong about a move. */
const SLIP = 0.01;
/** The chance of finding a cell taken: next to a tracked monster, and anywhere else. */
const CROWDED = 0.4;
const JOSTLED = 0.02;

export class Tracker {
  tracks: Track[] = [];
  /** How many of the monsters last seen were taken for new ones. */
  newcomers = 0;
  private readonly model: MonsterModel;

  constructor(
    private readonly terrain: Terrain,
    readonly style: Style,
  ) {
    this.model = new MonsterModel(terrain, style);
  }

  /** Returns how likely the glimpse was in this style. `density` is monsters per square. */
  follow(move: Move, { monsters, shows }: Glimpse, density: number): number {
    const solid: Cell[] = [];
    for (const track of this.tracks) {
      for (const { pose, weight } of track) if (weight > SOLID) solid.push(cellOf(pose));
    }
    const unmatched = this.tracks.map((track) => {
      const guesses = this.advance(track, move, solid);
      return { guesses, unseen: 1 - (1 - SLIP) * Math.min(1, weightWhere(guesses, shows)) };
    });
    this.tracks = [];
    this.newcomers = 0;
    let likelihood = 1;
    for (const cell of monsters) {
      likelihood *= this.explain(cell, unmatched, this.stranger(cell, move, density));
    }
    for (const { guesses, unseen } of unmatched) {
      likelihood *= unseen;
      for (const guess of guesses) guess.weight /= unseen;
      const rest = guesses.filter(({ pose, weight }) => weight > FAINT && !shows(cellOf(pose)));
      if (rest.length > 0) this.tracks.push(rest);
    }
    return likelihood;
  }

  private advance(track: Track, { from, to, step, hit }: Move, solid: readonly Cell[]): Track {
    const { model, terrain } = this;
    const after: Track = [];
    for (const guess of track) {
      const cell = cellOf(guess.pose);
      // A corridor that was only inferred may have turned out to be wall.
      if (terrain.ways[cell] === 0) continue;
      const pose = cell === hit?.cell ? struck(guess.pose, hit.units) : guess.pose;
      const saw = this.sightline(cell, from, solid) !== NOWHERE;
      const toward = this.sightline(cell, to, solid);
      const ways = model.choices(pose, guess.trail, from, step, saw, toward);
      const share = guess.weight / (WAY_COUNT[ways] + (model.wanders ? terrain.hidden[cell] : 0));
      let blocked = ways === 0 && !model.wanders ? guess.weight : 0;
      for (let direction = 0; direction < 4; direction++) {
        if ((ways & (1 << direction)) === 0) continue;
        const taken = direction === toward ? 0 : chanceTaken(cell, direction, solid);
        addGuess(after, moved(pose, direction), model.trail, share * (1 - taken));
        blocked += share * taken;
      }
      if (blocked > 0) addGuess(after, moved(pose, model.whenBlocked(pose)), model.trail, blocked);
    }
    return after;
  }

  private sightline(cell: Cell, you: Cell, solid: readonly Cell[]): number {
    const direction = this.terrain.sightline(cell, you);
    if (direction === NOWHERE || cell === you) return direction;
    return solid.some((other) => screens(other, cell, you)) ? NOWHERE : direction;
  }

  /** Gives a monster in sight the track that best predicted it, and returns that track's odds. */
  private explain(
    cell: Cell,
    unmatched: { guesses: Track; unseen: number }[],
    stranger: Track,
  ): number {
    const isThere = (other: Cell): boolean => other === cell;
    let best = -1;
    let bestOdds = weightWhere(stranger, isThere);
    unmatched.forEach(({ guesses, unseen }, index) => {
      const odds = weightWhere(guesses, isThere) / unseen;
      if (odds > bestOdds) [best, bestOdds] = [index, odds];
    });
    if (best < 0) this.newcomers++;
    const track = best < 0 ? stranger : unmatched.splice(best, 1)[0].guesses;
    const likelihood = weightWhere(track, isThere);
    const matching = track.filter(({ pose }) => cellOf(pose) === cell);
    for (const guess of matching) guess.weight /= likelihood;
    this.tracks.push(matching);
    return likelihood;
  }

  /** The ways in which a monster not yet tracked could have come to be on a cell in sight. */
  private stranger(cell: Cell, { from, to }: Move, density: number): Track {
    const { terrain } = this;
    const toward = terrain.sightline(cell, to);
    const track: Track = [];
    const walksIn = terrain.sides(cell, toward) / 2 + 3 * SLIP;
    addGuess(track, makePose(cell, NOWHERE, 0), 0, density * walksIn);
    if (from !== to && terrain.sightline(cell, from) === NOWHERE) {
      // Your step opened this corridor to view, and whatever stood in it has reacted.
      const { startles } = STYLE_TRAITS[this.style];
      if (!startles) addGuess(track, makePose(cell, toward ^ 2, 0), 0, density);
      else if (cell + STEP[toward] !== to) addGuess(track, makePose(cell, toward, 0), 0, density);
    }
    return track;
  }
}

function chanceTaken(cell: Cell, direction: number, solid: readonly Cell[]): number {
  const next = cell + STEP[direction];
  for (const other of solid) if (other !== cell && spanBetween(other, next) <= 1) return CROWDED;
  return JOSTLED;
}
