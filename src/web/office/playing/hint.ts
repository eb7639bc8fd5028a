import { computed, signal } from "@preact/signals";
import type { Action } from "../../../levels/rules/action.js";
import type { Puzzle } from "../../../levels/rules/puzzle.js";
import type { Bounds } from "../../../levels/search/search.js";
import type { OfficeEngine } from "../../workers/office-engine.js";
import type { Analysis } from "../solving/analysis.js";
import type { Attempt } from "./attempt.js";
import type { Editor } from "../editing/editor.js";

/** The rest of a plan. With the status `optimal` it is the best from here. */
export type Advice = Pick<Bounds, "status" | "plan">;

/** What to do next in an attempt. It lapses at the next action. */
export class Hint {
  private readonly start = computed((): Puzzle => {
    const { map, actions, chance } = this.editor;
    return { map: map.value, actions: actions.value, chance: chance.value };
  });
  /** The start that the engine has. */
  private sent?: Puzzle;
  private readonly question = computed(() => ({
    start: this.start.value,
    done: this.attempt.plan.value.map(({ name }) => name),
  }));
  private readonly given = signal<{ question: unknown; advice: Advice } | undefined>(undefined);

  readonly advice = computed(() => {
    const given = this.given.value;
    return given?.question === this.question.value ? given.advice : undefined;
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
    const question = this.question.peek();
    if (this.attempt.escaped.peek() || this.advice.peek()) return;
    const known = this.fromSolver();
    this.given.value = { question, advice: known ?? { status: "searching", plan: null } };
    if (known) return;
    const fresh = question.start === this.sent ? undefined : question.start;
    this.sent = question.start;
    const advice = await this.engine.hint(question.done, fresh);
    if (this.given.peek()?.question === question) this.given.value = { question, advice };
  }

  /** While the user follows the solver's plan, its rest is the answer. */
  private fromSolver(): Advice | undefined {
    const { status, plan } = this.analysis.bounds.peek();
    const done = this.attempt.plan.peek();
    if (!plan || done.some(({ name }, at) => plan.at(at)?.name !== name)) return undefined;
    return { status: status === "optimal" ? status : "unknown", plan: plan.slice(done.length) };
  }
}
