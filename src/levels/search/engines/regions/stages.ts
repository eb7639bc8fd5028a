import { Sets } from "../../states/sets.js";
import { Heap } from "../../stores/heap.js";
import type { Memory } from "../../stores/memory.js";
import { countOf, type Values } from "../../task/keys.js";
import type { LevelTask } from "../../task/level-task.js";
import { DEAD, END, START } from "../../task/task.js";
import type { Work } from "../../work.js";
import { Harm } from "./harm.js";
import { type Passage, Regions } from "./regions.js";

/** Some values, and the regions among which the hero can move freely while they hold. */
export interface Stage {
  readonly set: number;
  readonly regions: readonly number[];
  /** The passages that lead on from it. */
  readonly exits: readonly Passage[];
  /** How many keys for locks the hero holds. */
  readonly spare: number;
  /** Whether the hero can still finish or die, once that is known. */
  isSafe?: boolean;
}

/** A stage, and the passages with an effect by which it was come to. */
export interface Visit {
  readonly stage: Stage;
  readonly passages: readonly Passage[];
  readonly parent?: Visit;
}

export interface Policy {
  readonly isEager: (region: number) => boolean;
  /** Whether to stop with a stage, to go on from it, or to pass over it. */
  readonly judge: (stage: Stage) => Work<"stop" | "expand" | "skip">;
  readonly follows?: (exit: Passage) => boolean;
  /** With 1, stages with many keys to spare go first, and with -1 those with few. */
  readonly thrift?: number;
}

const BYTES_PER_STAGE = 400;
const BYTES_PER_VISIT = 200;

/**
 * The state space of a task with keys, in large steps. An *eager* stage has made every good change from
 * which the hero can return. That state dominates the one before, and can be reached from it, so each
 * can finish just if the other can. What is left to branch on are the risky changes and one-way moves.
 */
export class Stages {
  readonly sets: Sets;
  /** By set, region and eagerness. */
  private readonly known = new Map<number, Stage>();
  /** What each state has been found to belong to, by the same key. Many exits lead to one state. */
  private readonly entered = new Map<number, Visit>();
  private work = 0;

  static *of(task: LevelTask, memory: Memory): Work<Stages> {
    const regions = yield* Regions.of(task);
    return new Stages(regions, yield* new Harm(regions).derive(), memory);
  }

  private constructor(
    readonly regions: Regions,
    readonly harm: Harm,
    private readonly memory: Memory,
  ) {
    this.sets = new Sets(memory);
  }

  /** Greedy best-first search of the stages from a state. Undefined means that none was left. */
  *search(region: number, values: Values, policy: Policy): Work<Visit | undefined> {
    const { keys } = this.regions;
    const { isEager, judge, follows, thrift = 0 } = policy;
    const scratch = this.memory.part();
    const [seen, visits, queue] = [new Set<Stage>(), [] as Visit[], new Heap(scratch)];
    const add = (visit: Visit): void => {
      if (seen.size === seen.add(visit.stage).size) return;
      scratch.charge(BYTES_PER_VISIT);
      // Among equals, the latest goes first.
      queue.push(-thrift * visit.stage.spare - visits.length / 2 ** 30, visits.push(visit) - 1);
    };
    try {
      for (add(this.enter(region, new Set(values), isEager(region))); queue.size > 0;) {
        const parent = visits[queue.pop()];
        const verdict = yield* judge(parent.stage);
        if (verdict === "stop") return parent;
        for (const exit of verdict === "expand" ? parent.stage.exits : []) {
          if (exit.to < START || follows?.(exit) === false) continue;
          const after = keys.apply(exit.edge, new Set(this.sets.list(parent.stage.set)));
          const { stage, passages } = this.enter(exit.to, after, isEager(exit.to));
          add({ stage, passages: [exit, ...passages], parent });
          yield this.work;
          this.work = 0;
        }
      }
      return undefined;
    } finally {
      scratch.free();
    }
  }

  /** The last visit of a way to finish or die, or to a stage that is known to have one. Undefined proves that there is none. */
  *wayOut(region: number, values: Values): Work<Visit | undefined> {
    const tried: Stage[] = [];
    const last = yield* this.search(region, values, {
      isEager: () => true,
      judge: (stage) => judgeSafety(stage, tried),
      thrift: 1,
    });
    for (const stage of last ? [] : tried) stage.isSafe = false;
    for (let visit = last; visit; visit = visit.parent) visit.stage.isSafe = true;
    return last;
  }

  /** The stage that a state belongs to, and the changes that lead there. It changes `values`. */
  private enter(start: number, values: Set<number>, isEager: boolean): Visit {
    const key = this.keyOf(this.sets.of(values), start, isEager);
    this.work++;
    let visit = this.entered.get(key);
    if (visit) return visit;
    this.entered.set(key, (visit = this.settle(start, values, isEager)));
    this.memory.charge(BYTES_PER_VISIT + 8 * visit.passages.length);
    return visit;
  }

  private keyOf(set: number, region: number, isEager: boolean): number {
    return 2 * (set * this.regions.out.length + region) + Number(isEager);
  }

  private settle(start: number, values: Set<number>, isEager: boolean): Visit {
    const { regions, harm } = this;
    const { task, keys } = regions;
    const passages: Passage[] = [];
    const effectOf = (it: Passage): string =>
      task.allows(it.edge, values) ? harm.effectOf(it, values) : "barred";
    for (;;) {
      const ahead = new Set([start]);
      const open = new Map<Passage, string>();
      for (const region of ahead) {
        for (const passage of regions.out[region]) {
          const effect = effectOf(passage);
          if (effect !== "barred") open.set(passage, effect);
          if (effect === "none" || (isEager && effect === "good")) ahead.add(passage.to);
        }
      }
      const isQuiet = (it: Passage): boolean =>
        open.get(it) === "none" || (isEager && open.get(it) === "good");
      const around = new Set([start]);
      for (const region of around)
        for (const it of regions.into[region]) if (isQuiet(it)) around.add(it.from);
      this.work += 4 + open.size / 6;
      const count = passages.length;
      for (const [passage, effect] of isEager ? open : []) {
        if (effect !== "good" || !around.has(passage.to) || effectOf(passage) !== "good") continue;
        keys.apply(passage.edge, values);
        passages.push(passage);
      }
      if (passages.length > count) continue;
      const set = this.sets.of(values);
      const first = [...around].reduce((a, b) => Math.min(a, b));
      const key = this.keyOf(set, first, isEager);
      let stage = this.known.get(key);
      if (!stage) {
        const leadsOn = (it: Passage): boolean =>
          !(isQuiet(it) && around.has(it.to)) && !(isEager && open.get(it) === "bad");
        const spare = [...keys.names.values()].reduce(
          (sum, it) => sum + (it.locks.length > 0 ? countOf(it, values) : 0),
          0,
        );
        stage = {
          set,
          spare,
          regions: [...around],
          exits: [...open.keys()].filter((it) => around.has(it.from) && leadsOn(it)),
        };
        this.memory.charge(BYTES_PER_STAGE + 8 * around.size + 80 * stage.exits.length);
        this.known.set(key, stage);
      }
      return { stage, passages };
    }
  }
}

// eslint-disable-next-line require-yield -- other judges take time
function* judgeSafety(stage: Stage, tried: Stage[]): Work<"stop" | "expand" | "skip"> {
  if (stage.isSafe ?? stage.exits.some(({ to }) => to === END || to === DEAD)) return "stop";
  tried.push(stage);
  return stage.isSafe === false ? "skip" : "expand";
}
