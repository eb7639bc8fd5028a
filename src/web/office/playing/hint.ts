import { computed, signal } from "@preact/signals";
import type { Action } from "../../../levels/rules/action.js";
import type { Bounds } from "../../../levels/search/search.js";
import type { OfficeEngine } from "../../workers/office-engine.js";
import type { Analysis } from "../solving/analysis.js";
import type { Attempt } from "./attempt.js";
import type { Editor } from "../editing/editor.js";

/** The rest of a plan. With the status `optimal` it is the best from here. */
export type Advice = Pick<Bounds, "status" | "plan">;

/** What to do next in an attempt. It lapses at the next action. */
export class Hint {
  /** The game so far, under the level's P. */
  private readonly puzzle = computed(() => ({
    ...this.attempt.now.value,
    chance: this.editor.chance.value,
  }));
  private readonly given = signal<{ puzzle: unknown; advice: Advice } | undefined>(undefined);

  readonly advice = computed(() => {
    const given = this.given.value;
    return given?.puzzle === this.puzzle.value ? given.advice : undefined;
  });
  /** The legal action that the advice begins with. */
  readonly action = computed((): Action | undefined => {
    const name = this.advice.value?.plan?.at(0)?.name;
    return this.attempt.legal.value.find((action) => action.name === name);
  });

  constructor(
    private readonly editor: Editor,
    private readonly attempt: Attempt,
    private readonly analysis: Analysis,
    private readonly engine: OfficeEngine,
  ) {}

  async ask(): Promise<void> {
    const puzzle = this.puzzle.peek();
    if (this.attempt.escaped.peek() || this.advice.peek()) return;
    const known = this.fromSolver();
    this.given.value = { puzzle, advice: known ?? { status: "searching", plan: null } };
    if (known) return;
    const advice = await this.engine.hint(puzzle);
    if (this.given.peek()?.puzzle === puzzle) this.given.value = { puzzle, advice };
  }

  /** While the user follows the solver's plan, its rest is the answer. */
  private fromSolver(): Advice | undefined {
    const { status, plan } = this.analysis.bounds.peek();
    const done = this.attempt.plan.peek();
    if (!plan || done.some(({ name }, at) => plan.at(at)?.name !== name)) return undefined;
    return { status: status === "optimal" ? status : "unknown", plan: plan.slice(done.length) };
  }
}
