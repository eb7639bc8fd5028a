/**
 * A map that is drawn around a plan. The plan is a random walk over cells that are not decided yet,
 * and each step narrows the kinds that its cells may be. So every way to decide them keeps the plan.
 */
import { between, fraction, pick, type Random } from "../../base/random.js";
import type { Action, Offset, Posture } from "../rules/action.js";
import { EMPTY, kindMeets } from "../rules/cell-kinds.js";
import { settingFor } from "../rules/game.js";
import { cellAt, edgeAt, isInside, type LevelMap, PUZZLE_SETTING } from "../rules/map.js";
import { indexOf, shifted } from "../rules/state.js";
import type { Focus } from "./mutants.js";
import type { Tiles } from "./tiles.js";

const USUAL_SIDE = 6;
const MOST_STEPS = 10;
const MOST_STEPS_BEFORE_FOCUS = 3;
/** How many random actions are tried for one step. */
const STEP_TRIES = 40;

export class Draft {
  readonly plan: Action[] = [];
  private readonly map: LevelMap;
  /** For each cell, the kinds that it may be. */
  private readonly allowed: (readonly number[])[];
  private readonly smashed = new Set<number>();
  private feet;
  private posture: Posture;

  private constructor(
    private readonly tiles: Tiles,
    private readonly random: Random,
    side: number,
  ) {
    const { kinds, edges, posture } = settingFor(tiles.game);
    const { fixedStart } = tiles;
    const length = (start = 0): number =>
      Math.max(start + 2, between(random, 3, side), between(random, 3, side));
    const [width, height] = [length(fixedStart?.x), length(fixedStart?.y)];
    const start = fixedStart ?? {
      x: between(random, 1, width - 2),
      y: between(random, 1, height - 2),
    };
    const setting = { ...PUZZLE_SETTING, kinds, edges };
    this.map = { width, height, cells: new Uint8Array(width * height), start, setting };
    this.allowed = Array.from(this.map.cells, () => tiles.kinds);
    this.feet = start;
    this.posture = posture;
    this.allowed[indexOf(this.map, start)] = [EMPTY];
    if (posture === "standing") this.allowed[indexOf(this.map, start) - width] = [EMPTY];
  }

  /** A map with a way out that takes the step in focus. Undefined if the walk got stuck. */
  static draw(tiles: Tiles, random: Random, focus?: Focus): Draft | undefined {
    const draft = new Draft(tiles, random, sideFor(focus?.action));
    if (!draft.walk(focus)) return undefined;
    draft.decideCells();
    return draft;
  }

  rows(): string[] {
    return this.tiles.write(this.map, this.feet);
  }

  /** Changes one cell so that another plan fails and this one does not. False if no cell will do. */
  obstruct(rival: readonly Action[]): boolean {
    const { map, allowed, random } = this;
    const changes: [cell: number, kinds: number[]][] = [];
    let feet = map.start;
    for (const { conditions, move } of rival) {
      for (const condition of conditions) {
        const point = shifted(feet, condition);
        if (!isInside(map, point)) continue;
        const cell = indexOf(map, point);
        const failing = allowed[cell].filter((kind) => !this.meets(kind, condition.need));
        if (failing.length > 0 && !failing.includes(map.cells[cell])) changes.push([cell, failing]);
      }
      feet = shifted(feet, move);
    }
    if (changes.length === 0) return false;
    const [cell, kinds] = pick(random, changes);
    allowed[cell] = kinds;
    map.cells[cell] = pick(random, [kinds[0], ...kinds]);
    return true;
  }

  private walk(focus: Focus | undefined): boolean {
    const { map, random, tiles, plan } = this;
    const lead = between(random, 0, MOST_STEPS_BEFORE_FOCUS);
    let pending = focus;
    while (plan.length < MOST_STEPS) {
      if (pending && plan.length >= lead && this.take(pending, true)) pending = undefined;
      else if (!this.takeAny(!pending && plan.length >= lead)) return false;
      if (!isInside(map, this.feet)) return true;
      if (tiles.finish && !pending && fraction(random) < 0.5) {
        const cell = indexOf(map, this.feet);
        if (!this.allowed[cell].includes(EMPTY)) continue;
        this.allowed[cell] = [EMPTY];
        return true;
      }
    }
    return false;
  }

  private takeAny(mayLeave: boolean): boolean {
    for (let tries = 0; tries < STEP_TRIES; tries++) {
      if (this.take({ action: pick(this.random, this.tiles.game.actions) }, mayLeave)) return true;
    }
    return false;
  }

  /** Takes a step if the cells can still be as it needs them. */
  private take({ action, pin }: Focus, mayLeave: boolean): boolean {
    if (action.from !== this.posture || action.uses || action.needs !== undefined) return false;
    const { map, feet, allowed, smashed } = this;
    const end = shifted(feet, action.move);
    if (!isInside(map, end) && !(mayLeave && edgeAt(map, end, feet) === "exit")) return false;
    const narrowed: [cell: number, kinds: readonly number[]][] = [];
    const narrow = (offset: Offset, suits: (kind: number) => boolean): boolean => {
      const point = shifted(feet, offset);
      if (!isInside(map, point)) return suits(cellAt(map, point));
      const cell = indexOf(map, point);
      if (smashed.has(cell)) return suits(EMPTY);
      const kinds = allowed[cell].filter(suits);
      narrowed.push([cell, kinds]);
      return kinds.length > 0;
    };
    if (!action.conditions.every((it) => narrow(it, (kind) => this.meets(kind, it.need)))) {
      return false;
    }
    const pinned = pin && pick(this.random, pin.kinds);
    if (pin && !narrow(pin, (kind) => kind === pinned)) return false;
    for (const [cell, kinds] of narrowed) allowed[cell] = kinds;
    for (const offset of action.smashes) smashed.add(indexOf(map, shifted(feet, offset)));
    this.feet = end;
    this.posture = action.to;
    this.plan.push(action);
    return true;
  }

  /** A cell is mostly the plainest kind that is not open, which leaves few other ways out. */
  private decideCells(): void {
    const { map, random } = this;
    const noise = pick(random, [0.1, 0.3, 0.6]);
    this.allowed.forEach((kinds, cell) => {
      const plain = kinds.find((kind) => !this.meets(kind, "open")) ?? kinds[0];
      map.cells[cell] = fraction(random) < noise ? pick(random, kinds) : plain;
    });
  }

  private meets(kind: number, need: string): boolean {
    return kindMeets(this.tiles.game.kinds, kind, need);
  }
}

/** The longest side of a map: more than usual only if the action needs it, with a wall each side. */
function sideFor(action: Action | undefined): number {
  const offsets = action ? [action.move, ...action.conditions] : [];
  const reach = offsets.map(({ dx, dy }) => Math.max(Math.abs(dx), Math.abs(dy)));
  return Math.max(USUAL_SIDE, ...reach.map((cells) => cells + 3));
}
