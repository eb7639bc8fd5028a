import { computed, effect, signal } from "@preact/signals";
import type { Puzzle } from "../../../office/rules/puzzle.js";
import { effortOf } from "../../../office/rules/replay.js";
import type { FrontierBounds } from "../../../office/search/frontier.js";
import type { Bounds } from "../../../office/search/search.js";
import type { Reason } from "../../../office/tools/no-hope.js";
import type { Notices } from "../../state/notices.js";
import type { OfficeEngine } from "../../workers/office-engine.js";
import type { Editor } from "./editor.js";

const NO_BOUNDS: Bounds = { status: "searching", plan: null, lowerBound: 0, labels: 0 };
const NO_FRONTIER: FrontierBounds = { status: "searching", plans: [], lowerBound: 0, labels: 0 };

/** One request to the worker, and its result. Each edit makes a new one, so late results go unseen. */
class Query<Result extends Pick<Bounds, "status">> {
  readonly result;
  readonly reason = signal<Reason | undefined>(undefined);

  constructor(
    readonly puzzle: Puzzle,
    nothing: Result,
  ) {
    this.result = signal(nothing);
  }

  /** Ignores progress that arrives after the final result, which comes over another channel. */
  accept(result: Result): void {
    if (this.result.peek().status === "searching") this.result.value = result;
  }
}

/** What is known about the level as it is now. */
export class Analysis {
  private readonly solving = computed(() => this.newQuery(this.editor.chance.value, NO_BOUNDS));
  /** The frontier is searched down to a chance of 0, so a change of P needs no new search. */
  private readonly charting = computed(() => this.newQuery(0, NO_FRONTIER));

  readonly bounds = computed(() => this.solving.value.result.value);
  /** Set some time after the bounds say `hopeless`. */
  readonly reason = computed(() => this.solving.value.reason.value);
  readonly frontier = computed(() => this.charting.value.result.value);

  constructor(
    private readonly editor: Editor,
    private readonly engine: OfficeEngine,
  ) {}

  /** Searches now, and again at every change. */
  start(notices: Notices): void {
    let charted: unknown;
    // One effect, because the worker must hear of the plan before the frontier.
    effect(() => {
      const [solving, charting] = [this.solving.value, this.charting.value];
      void notices.attempt("The search failed", () => this.solve(solving));
      if (charted !== charting)
        void notices.attempt("The search failed", () => this.chart(charting));
      charted = charting;
    });
  }

  stop(): void {
    void this.engine.stop();
  }

  private newQuery<Result extends Pick<Bounds, "status">>(
    chance: number,
    nothing: Result,
  ): Query<Result> {
    const { map, actions } = this.editor;
    return new Query({ map: map.value, actions: actions.value, chance }, nothing);
  }

  private async solve(query: Query<Bounds>): Promise<void> {
    const bounds = await this.engine.solve(query.puzzle, (progress) => {
      // Each report holds a new copy of the plan. Keep the old copy, or its playback would restart.
      const { plan } = query.result.peek();
      const same = plan && progress.plan && effortOf(plan) === effortOf(progress.plan);
      query.accept(same ? { ...progress, plan } : progress);
    });
    query.accept(bounds);
    if (bounds.status !== "hopeless" || query !== this.solving.peek()) return;
    query.reason.value = await this.engine.explain(query.puzzle);
  }

  private async chart(query: Query<FrontierBounds>): Promise<void> {
    const accept = (bounds: FrontierBounds): void => query.accept(bounds);
    accept(await this.engine.frontier(query.puzzle, accept));
  }
}
