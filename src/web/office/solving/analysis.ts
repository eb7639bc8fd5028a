import { computed, effect, signal, untracked } from "@preact/signals";
import { InputError, messageOf } from "../../../base/errors.js";
import type { Action } from "../../../levels/rules/action.js";
import type { Puzzle } from "../../../levels/rules/puzzle.js";
import { effortOf } from "../../../levels/rules/replay.js";
import type { FrontierBounds } from "../../../levels/search/solver.js";
import type { Bounds } from "../../../levels/search/search.js";
import type { SoftlockBounds } from "../../../levels/search/softlocks.js";
import type { Reason } from "../../../levels/search/no-hope.js";
import type { Notices } from "../../state/notices.js";
import type { Checked, OfficeEngine } from "../../workers/office-engine.js";
import type { Editor } from "../editing/editor.js";

const NOTHING = { status: "searching", plan: null, lowerBound: 0, labels: 0 } as const;
const NO_FRONTIER: FrontierBounds = { ...NOTHING, plans: [] };
const NO_SOFTLOCKS: SoftlockBounds = { ...NOTHING, cells: new Uint8Array() };

type Found = Pick<Bounds, "status"> & { readonly plan?: readonly Action[] | null };

/** An error loses its class on the way from the worker. */
export function asRefusal(error: unknown): InputError {
  return new InputError("refused", messageOf(error));
}

/** One request to the worker, and its result. Each edit makes a new one, so late results go unseen. */
class Query<Result extends Found> {
  readonly result;
  readonly reason = signal<Reason | undefined>(undefined);
  readonly checked = signal<Checked | undefined>(undefined);
  /** Why `check` refused the level. */
  readonly refusal = signal<InputError | undefined>(undefined);
  /** Whether the user stopped it. */
  readonly stopped = signal(false);
  isAsked = false;
  /** Whether the worker has begun a search for the plan, which it can resume. */
  isSolving = false;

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
    const isAsGood = plan && (!result.plan || effortOf(plan) <= effortOf(result.plan));
    this.result.value = isAsGood ? { ...result, plan } : result;
  };

  /** Returns whether it needs a search: it had none, or that ended without an answer. */
  reopen(): boolean {
    const result = this.result.peek();
    const isOpen = !this.isAsked || result.status === "unknown";
    if (result.status === "unknown") this.result.value = { ...result, status: "searching" };
    this.isAsked = true;
    return isOpen;
  }
}

/**
 * What is known about the level as it is now. A level of a game gets the verdict of `check` first. The
 * searches that follow only add to it: the least effort, and every cell of a softlock.
 */
export class Analysis {
  private readonly solving = computed(() =>
    this.newQuery<Bounds>(this.editor.chance.value, NOTHING),
  );
  /** These two do not depend on P, so a change of P needs no new search. */
  private readonly charting = computed(() => this.newQuery(0, NO_FRONTIER));
  private readonly trapping = computed(() => this.newQuery(0, NO_SOFTLOCKS));

  /** If no action can fail, there is no frontier to search for. */
  readonly isRisky = computed(() => this.editor.actions.value.some(({ chance }) => chance < 100));
  /** In the puzzle, any plan passes and nothing else matters. */
  readonly isGame = computed(() => !this.editor.game.value.isPuzzle);
  readonly allowsSoftlocks = computed(() => this.editor.game.value.softlocks === "allowed");
  /** Whether to look for them even there. */
  readonly wantsSoftlocks = signal(false);

  readonly checked = computed(() => this.solving.value.checked.value);
  readonly refusal = computed(() => this.solving.value.refusal.value);
  readonly bounds = computed(() => this.solving.value.result.value);
  /** Set some time after the bounds say `hopeless`. */
  readonly reason = computed(() => this.solving.value.reason.value);
  readonly frontier = computed(() => this.charting.value.result.value);
  readonly softlocks = computed(() => this.trapping.value.result.value);
  readonly canResume = computed(
    () =>
      this.solving.value.stopped.value &&
      (this.bounds.value.status === "unknown" ||
        this.reason.value !== undefined ||
        this.checked.value?.report.outcome === "undecided"),
  );

  constructor(
    private readonly editor: Editor,
    private readonly engine: OfficeEngine,
    private readonly notices: Notices,
  ) {}

  /** Searches now, and again at every change. */
  start(): void {
    let before: unknown;
    effect(() => {
      const [solving, trapping] = [this.solving.value, this.trapping.value];
      const isWanted = this.wantsSoftlocks.value && this.allowsSoftlocks.value;
      untracked(() => {
        if (before && before !== trapping) void this.engine.stop();
        before = trapping;
        if (this.editor.isFaulty.value) return;
        if (!solving.isAsked) this.run(() => this.examine(solving));
        if (isWanted) this.trap(trapping);
      });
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
    if (solving.checked.peek()?.report.outcome === "undecided") solving.checked.value = undefined;
    this.run(() => this.examine(solving));
  }

  private newQuery<Result extends Found>(chance: number, nothing: Result): Query<Result> {
    const { map, actions, isFaulty } = this.editor;
    void isFaulty.value;
    return new Query({ map: map.value, actions: actions.value, chance }, nothing);
  }

  private run(search: () => Promise<void>): void {
    void this.notices.attempt("The search failed", search);
  }

  private async examine(query: Query<Bounds>): Promise<void> {
    const [charting, trapping] = [this.charting.peek(), this.trapping.peek()];
    const isCurrent = (): boolean => query === this.solving.peek();
    query.reopen();
    if (this.isGame.peek() && !query.checked.peek()) {
      const checked = await this.engine.check(query.puzzle).catch(asRefusal);
      if (!isCurrent()) return;
      if (checked instanceof InputError) return void (query.refusal.value = checked);
      query.checked.value = checked;
      query.accept(checked.best);
      if (checked.softlock && !trapping.isAsked)
        trapping.result.value = { ...NO_SOFTLOCKS, ...checked.softlock };
      if (query.stopped.peek()) return query.accept({ ...checked.best, status: "unknown" });
    }
    const isOpen = query.result.peek().status === "searching";
    const solving = isOpen && this.engine.solve(query.puzzle, query.accept, query.isSolving);
    query.isSolving = true;
    // The worker must hear of the plan before the rest.
    if (this.isRisky.peek() && charting.reopen())
      this.run(() => this.engine.frontier(charting.puzzle, charting.accept).then(charting.accept));
    if (trapping.isAsked || trapping.result.peek().plan) this.trap(trapping);
    if (solving) query.accept(await solving);
    if (query.result.peek().status === "hopeless" && isCurrent())
      query.reason.value = await this.engine.explain(query.puzzle);
  }

  private trap(query: Query<SoftlockBounds>): void {
    if (query.reopen())
      this.run(() => this.engine.softlocks(query.puzzle, query.accept).then(query.accept));
  }
}
