/**
 * The jump that a platformer's hero most nearly makes. A stronger hero shows which jumps would lead on,
 * and a search over the numbers then finds the one that needs the least more.
 */
import { hasExit, type Platformer, type Point, settingOf, type Spot } from "../rules/map.js";
import type { End } from "../rules/platformer/contacts.js";
import { type Ledge, Ledges } from "../rules/platformer/ledges.js";
import { movesOf } from "../rules/platformer/moves.js";
import { FRAMES_A_SECOND, heightOf, keyOf, scaled } from "../rules/platformer/physics.js";
import { clamp } from "../rules/platformer/strand.js";
import { ITEM, type Terrain } from "../rules/platformer/terrain.js";
import { skillsOf, type Trail } from "../rules/platformer/trail.js";
import type { Puzzle } from "../rules/puzzle.js";
import { ledgesOf } from "./airspace.js";
import type { Work } from "./work.js";

export interface Miss {
  readonly from: Point;
  readonly to: Point;
  /** Whether it lacks height, or else distance, and how much. */
  readonly isTooLow: boolean;
  readonly pixels: number;
  /** The numbers that would make it, each by itself. If neither does, both are needed. */
  readonly jump?: number;
  readonly run?: number;
  readonly needsBoth: boolean;
}

/** The heroes to try, by how many times as fast they run and jump. */
const STRENGTHS = [1.15, 1.5, 2.25];
/** Beyond so many new ledges, it is enough that a jump brings the hero nearer. */
const MOST_LEDGES = 500;
/** From so many ledges, each number is tried by itself. */
const MOST_STARTS = 8;
/** Of the factors that are tried. */
const FINEST_STEP = 0.01;
const PRECISION = 0.0003;

type Leads = (end: End) => boolean;

/** `spots` and `cells` are all that the hero can reach. */
export function* nearestMiss(
  { map }: Puzzle,
  spots: readonly Spot[],
  cells: Uint8Array,
  isPossible: (trail: Trail) => boolean,
): Work<Miss | undefined> {
  const setting = settingOf(map);
  const platformer = setting.platformer as Platformer;
  const { ledges } = movesOf(platformer);
  const { terrain } = ledges;
  const { goals, coins, fixtures } = setting;
  const keys = [...(fixtures?.items.keys() ?? [])].filter(
    (it) => terrain.at(it % map.width, Math.floor(it / map.width)) & ITEM,
  );
  const isGoalLost = [...goals].every((it) => !cells[it]);
  const lost = new Set(
    [...(isGoalLost ? goals : []), ...coins, ...keys, ...(fixtures?.switches.keys() ?? [])].filter(
      (it) => !cells[it],
    ),
  );
  const wantsExit = hasExit(setting) && ![...coins].some((it) => lost.has(it));
  const finds: Leads = ({ strand, to }) =>
    strand.trail.touches.some(({ x, y }) =>
      terrain.has(x, y) ? lost.has(terrain.cell(x, y)) : wantsExit,
    ) ||
    (to !== undefined && ledges.cellsAt(to).some((it) => lost.has(it)));
  if (lost.size === 0 && !wantsExit) return undefined;
  const own = ledgesOf(ledges, spots);
  const heroOf = (jump: number, run: number): Ledges =>
    new Ledges(scaled(platformer.physics, jump, run), terrain);
  const [aim = map.start] = Array.from(lost, (it) => terrain.point(it));
  const distanceOf = ({ x, y }: Point): number =>
    Math.hypot(x - aim.x, y - aim.y) * (lost.size > 0 ? 1 : -1);
  const nearest = spots.reduce((least, it) => Math.min(least, distanceOf(it)), Infinity);
  const nears: Leads = ({ to }) => to !== undefined && distanceOf(to) < nearest - 2;
  let found: { leads: Leads; starts: Ledge[]; strength: number } | undefined;
  for (const strength of STRENGTHS) {
    const beyond = yield* explore(heroOf(strength, strength), own, isPossible);
    const [sure, likely] = [finds, nears].map((it) => ({ ...beyond.leadingTo(it), strength }));
    if (sure.starts.length > 0) found = sure;
    else if (likely.starts.length > 0) found ??= likely;
    if (found && (found === sure || !beyond.isWhole)) break;
  }
  if (!found) return undefined;
  const { leads, strength } = found;
  function* attempt(starts: readonly Ledge[], jump: number, run: number): Work<[Ledge, End][]> {
    const hero = heroOf(jump, run);
    const made: [Ledge, End][] = [];
    for (const ledge of starts) {
      const end = (yield* hero.endsFrom(ledge)).find(
        (it) => isPossible(it.strand.trail) && leads(it),
      );
      if (end) made.push([ledge, end]);
    }
    return made;
  }
  // Where the hero's own numbers would do, something else is in the way, such as a door.
  const easy = new Set((yield* attempt(found.starts, 1, 1)).map(([ledge]) => ledge));
  const starts = found.starts.filter((it) => !easy.has(it));
  const both = yield* leastFactor(starts, strength, (starts, it) => attempt(starts, it, it));
  if (!both) return undefined;
  const likeliest = [...new Set([both.ledge, ...starts])].slice(0, MOST_STARTS);
  const most = 1 + 4 * (strength - 1);
  const higher = yield* leastFactor(likeliest, most, (starts, it) => attempt(starts, it, 1));
  const faster = yield* leastFactor(likeliest, most, (starts, it) => attempt(starts, 1, it));
  return missOf(platformer, terrain, { both, higher, faster });
}

/** The ledges beyond the hero's own that a stronger one gets to. */
function* explore(
  hero: Ledges,
  own: readonly Ledge[],
  isPossible: (trail: Trail) => boolean,
): Work<{ isWhole: boolean; leadingTo: (isAim: Leads) => { leads: Leads; starts: Ledge[] } }> {
  const { terrain } = hero;
  const landing = ({ to }: End): Ledge | undefined =>
    to && hero.ledgeOf({ ...to, x: terrain.wrapped(to.x) });
  const met = new Map(own.map((it) => [keyOf(it), it]));
  const flown = new Map<string, { ends: End[]; next: Set<string> }>();
  for (const [key, ledge] of met) {
    if (flown.size >= own.length + MOST_LEDGES) break;
    const ends = (yield* hero.endsFrom(ledge)).filter((it) => isPossible(it.strand.trail));
    const next = ends.flatMap((end) => landing(end) ?? []);
    for (const it of next) met.set(keyOf(it), it);
    flown.set(key, { ends, next: new Set(next.map(keyOf)) });
  }
  const leadingTo = (isAim: Leads): { leads: Leads; starts: Ledge[] } => {
    const others = [...flown].slice(own.length);
    const leading = new Set(others.flatMap(([key, { ends }]) => (ends.some(isAim) ? key : [])));
    for (const later of leading)
      for (const [key, { next }] of others) if (next.has(later)) leading.add(key);
    const leads: Leads = (end) =>
      isAim(end) || (end.to !== undefined && leading.has(keyOf(landing(end) as Ledge)));
    return { leads, starts: own.filter((it) => flown.get(keyOf(it))?.ends.some(leads)) };
  };
  return { isWhole: flown.size === met.size, leadingTo };
}

interface Least {
  readonly factor: number;
  readonly ledge: Ledge;
  readonly end: End;
}

/**
 * The least factor, up to `most`, at which an attempt from one of the ledges succeeds. A stronger hero
 * can overshoot an opening, so the factors are tried from below, and only the last step is bisected.
 */
function* leastFactor(
  starts: readonly Ledge[],
  most: number,
  attempt: (starts: readonly Ledge[], factor: number) => Work<[Ledge, End][]>,
): Work<Least | undefined> {
  let [low, high, made] = [1, 1, [] as [Ledge, End][]];
  while (made.length === 0 && high < most) {
    [low, high] = [high, Math.min(most, high + Math.max(FINEST_STEP, (high - 1) / 4))];
    made = yield* attempt(starts, high);
  }
  while (made.length > 0 && high - low > PRECISION) {
    const middle = (low + high) / 2;
    const still = yield* attempt(
      made.map(([ledge]) => ledge),
      middle,
    );
    if (still.length > 0) [high, made] = [middle, still];
    else low = middle;
  }
  return made.length > 0 ? { factor: high, ledge: made[0][0], end: made[0][1] } : undefined;
}

function missOf(
  { physics }: Platformer,
  terrain: Terrain,
  { both, higher, faster }: { both: Least; higher?: Least; faster?: Least },
): Miss {
  const isTooLow = higher !== undefined && (!faster || faster.factor - 1 > 2 * (higher.factor - 1));
  const { factor, ledge, end } = isTooLow ? higher : (faster ?? both);
  const { trail, frame } = end.strand;
  const jumps = 1 + (skillsOf(trail).includes("Air Jump") ? physics.airJumps : 0);
  const speed = ledge.perch ? (physics.wallJump?.speed ?? physics.jump) : physics.jump;
  const pixels = isTooLow
    ? jumps * (heightOf(physics, speed * factor) - heightOf(physics, speed))
    : (frame * (factor - 1) * physics.run) / FRAMES_A_SECOND;
  const to = end.to ?? trail.touches.at(-1) ?? ledge;
  const needsBoth = !higher && !faster;
  const [jump, run] = needsBoth ? [both, both] : [higher, faster];
  return {
    from: { x: clamp(to.x, ledge.x, ledge.last), y: ledge.y },
    to: { x: terrain.wrapped(to.x), y: to.y },
    isTooLow,
    pixels,
    jump: jump && physics.jump * jump.factor,
    run: run && physics.run * run.factor,
    needsBoth,
  };
}
