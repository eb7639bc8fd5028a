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

/** A puzzle and what is known of it. A late answer goes to an inquiry that nobody reads any more. */
class Inquiry<Result extends Pick<Bounds, "status">> {
  readonly result;
  readonly reason = signal<Reason | undefined>(undefined);

  constructor(
    readonly puzzle: Puzzle,
    nothing: Result,
  ) {
    this.result = signal(nothing);
  }

  /** Progress travels apart from the last result, and may arrive after it. */
  accept(result: Result): void {
    if (this.result.peek().status === "searching") this.result.value = result;
  }
}

/** What is known about the level as it is now. */
export class Analysis {
  private readonly solving = computed(() => this.inquire(this.editor.chance.value, NO_BOUNDS));
  /** Down to a chance of 0, so that it holds for every P. */
  private readonly charting = computed(() => this.inquire(0, NO_FRONTIER));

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

  private inquire<Result extends Pick<Bounds, "status">>(
    chance: number,
    nothing: Result,
  ): Inquiry<Result> {
    const { map, actions } = this.editor;
    return new Inquiry({ map: map.value, actions: actions.value, chance }, nothing);
  }

  private async solve(inquiry: Inquiry<Bounds>): Promise<void> {
    const bounds = await this.engine.solve(inquiry.puzzle, (progress) => {
      // Each report holds a new copy of the best plan, which would send its playhead back.
      const { plan } = inquiry.result.peek();
      const same = plan && progress.plan && effortOf(plan) === effortOf(progress.plan);
      inquiry.accept(same ? { ...progress, plan } : progress);
    });
    inquiry.accept(bounds);
    if (bounds.status !== "hopeless" || inquiry !== this.solving.peek()) return;
    inquiry.reason.value = await this.engine.explain(inquiry.puzzle);
  }

  private async chart(inquiry: Inquiry<FrontierBounds>): Promise<void> {
    const accept = (bounds: FrontierBounds): void => inquiry.accept(bounds);
    accept(await this.engine.frontier(inquiry.puzzle, accept));
  }
}
