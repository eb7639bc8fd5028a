import { computed, effect, signal } from "@preact/signals";
import type { Action } from "../../../levels/rules/action.js";
import { canEnd } from "../../../levels/rules/map.js";
import type { Puzzle } from "../../../levels/rules/puzzle.js";
import { effortOf } from "../../../levels/rules/replay.js";
import type { FrontierBounds } from "../../../levels/search/solver.js";
import type { Bounds } from "../../../levels/search/search.js";
import type { SoftlockBounds } from "../../../levels/search/softlocks.js";
import type { Reason } from "../../../levels/search/no-hope.js";
import type { Notices } from "../../state/notices.js";
import type { OfficeEngine } from "../../workers/office-engine.js";
import type { Editor } from "../editing/editor.js";

const NOTHING = { status: "searching", plan: null, lowerBound: 0, labels: 0 } as const;
const NO_FRONTIER: FrontierBounds = { ...NOTHING, plans: [] };
const NO_SOFTLOCKS: SoftlockBounds = { ...NOTHING, cells: new Uint8Array() };

type Found = Pick<Bounds, "status"> & { readonly plan?: readonly Action[] | null };

/** One request to the worker, and its result. Each edit makes a new one, so late results go unseen. */
class Query<Result extends Found> {
  readonly result;
  readonly reason = signal<Reason | undefined>(undefined);
  /** Whether the user stopped it. */
  readonly stopped = signal(false);

  constructor(
    readonly puzzle: Puzzle,
    nothing: Result,
  ) {
    this.result = signal(nothing);
  }

  /** Ignores progress that arrives after the final result, which comes over another channel. */
  readonly accept = (result: Result): void => {
    const { status, plan } = this.result.peek();
    if (status !== "searching") return;
    // Each report holds a new copy of the plan. Keep the old copy, or its playback would restart.
    const isSame = plan && result.plan && effortOf(plan) === effortOf(result.plan);
    this.result.value = isSame ? { ...result, plan } : result;
  };

  /** Returns whether it had ended without an answer. */
  reopen(): boolean {
    const result = this.result.peek();
    if (result.status === "unknown") this.result.value = { ...result, status: "searching" };
    return result.status === "unknown";
  }
}

/** What is known about the level as it is now. */
export class Analysis {
  private readonly solving = computed(() =>
    this.newQuery<Bounds>(this.editor.chance.value, NOTHING),
  );
  /** These two do not depend on P, so a change of P needs no new search. */
  private readonly charting = computed(() => this.newQuery(0, NO_FRONTIER));
  private readonly trapping = computed(() => this.newQuery(0, NO_SOFTLOCKS));

  /** While this is false, nothing is searched. */
  readonly canEnd = computed(() => canEnd(this.editor.map.value));
  /** If no action can fail, there is no frontier to search for. */
  readonly isRisky = computed(() => this.editor.actions.value.some(({ chance }) => chance < 100));
  readonly bounds = computed(() => this.solving.value.result.value);
  /** Set some time after the bounds say `hopeless`. */
  readonly reason = computed(() => this.solving.value.reason.value);
  readonly frontier = computed(() => this.charting.value.result.value);
  readonly softlocks = computed(() => this.trapping.value.result.value);
  readonly canResume = computed(
    () =>
      this.solving.value.stopped.value &&
      (this.bounds.value.status === "unknown" || this.reason.value !== undefined),
  );

  constructor(
    private readonly editor: Editor,
    private readonly engine: OfficeEngine,
    private readonly notices: Notices,
  ) {}

  /** Searches now, and again at every change. */
  start(): void {
    let charted: unknown;
    // One effect, because the worker must hear of the plan before the rest.
    effect(() => {
      const [solving, charting, trapping] = [
        this.solving.value,
        this.charting.value,
        this.trapping.value,
      ];
      if (!this.canEnd.value) return void this.engine.stop();
      this.run(() => this.solve(solving, false));
      if (charted !== charting) {
        if (this.isRisky.peek()) this.chart(charting);
        this.trap(trapping);
      }
      charted = charting;
    });
  }

  stop(): void {
    this.solving.peek().stopped.value = true;
    void this.engine.stop();
  }

  /** The search for the plan goes on from where it was stopped, and the others start again. */
  resume(): void {
    if (!this.canResume.peek()) return;
    const solving = this.solving.peek();
    solving.stopped.value = false;
    solving.reason.value = undefined;
    this.run(() => (solving.reopen() ? this.solve(solving, true) : this.explain(solving)));
    if (this.charting.peek().reopen()) this.chart(this.charting.peek());
    if (this.trapping.peek().reopen()) this.trap(this.trapping.peek());
  }

  private newQuery<Result extends Found>(chance: number, nothing: Result): Query<Result> {
    const { map, actions } = this.editor;
    return new Query({ map: map.value, actions: actions.value, chance }, nothing);
  }

  private run(search: () => Promise<void>): void {
    void this.notices.attempt("The search failed", search);
  }

  private async solve(query: Query<Bounds>, resuming: boolean): Promise<void> {
    query.accept(await this.engine.solve(query.puzzle, query.accept, resuming));
    await this.explain(query);
  }

  private async explain(query: Query<Bounds>): Promise<void> {
    if (query.result.peek().status !== "hopeless" || query !== this.solving.peek()) return;
    query.reason.value = await this.engine.explain(query.puzzle);
  }

  private chart({ puzzle, accept }: Query<FrontierBounds>): void {
    this.run(() => this.engine.frontier(puzzle, accept).then(accept));
  }

  private trap({ puzzle, accept }: Query<SoftlockBounds>): void {
    this.run(() => this.engine.softlocks(puzzle, accept).then(accept));
  }
}
