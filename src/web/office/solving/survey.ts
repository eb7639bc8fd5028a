import { effect, signal } from "@preact/signals";
import { InputError } from "../../../base/errors.js";
import { nextTurn } from "../../../levels/budget.js";
import type { Report } from "../../../levels/check/report.js";
import type { Notices } from "../../state/notices.js";
import type { OfficeEngine } from "../../workers/office-engine.js";
import { type Editor, isSameMap } from "../editing/editor.js";
import { asRefusal } from "./analysis.js";
import { type Level, readLevel, type Source } from "../level/level.js";

/** It is of the files that its level names, which may not be the latest. */
export interface Surveyed {
  readonly level: Level;
  readonly report?: Report;
}

/** The level on show goes first, and a drag sends many changes. */
const QUIET_MILLISECONDS = 250;

/** The verdict of `check` on each level of the work on the page, but for a game's level on show, which has its own. */
export class Survey {
  /** By the levels' names. */
  readonly results = signal<ReadonlyMap<string, Surveyed>>(new Map());

  constructor(
    private readonly editor: Editor,
    private readonly engine: OfficeEngine,
    private readonly notices: Notices,
  ) {}

  /** Returns a function that ends it. */
  start(): () => void {
    return effect(() => {
      const { level, sources, rulesFault } = this.editor;
      if (rulesFault.value) return undefined;
      const [all, round] = [[level.value, sources.value] as const, new AbortController()];
      const run = (): unknown =>
        this.notices.attempt("The check failed", () => this.run(...all, round.signal));
      const timer = setTimeout(run, QUIET_MILLISECONDS);
      return () => {
        clearTimeout(timer);
        round.abort();
      };
    });
  }

  private async run(
    { files, game, source: shown }: Level,
    sources: readonly Source[],
    signal: AbortSignal,
  ): Promise<void> {
    const open: Level[] = [];
    for (const source of sources) {
      const [level, old] = [readLevel(files, source, game), this.results.peek().get(source.name)];
      const isSame = old?.level.game === game && old.level.chance === level.chance;
      const report =
        isSame && !level.fault && isSameMap(old.level.map, level.map) ? old.report : undefined;
      this.note({ level, report });
      if (!report && !level.fault && (game.isPuzzle || source !== shown)) open.push(level);
      await nextTurn();
      if (signal.aborted) return;
    }
    for (const level of open) {
      const { map, actions, chance } = level;
      const checked = await this.engine.check({ map, actions, chance }, "survey").catch(asRefusal);
      if (signal.aborted) return;
      if (checked instanceof InputError)
        this.note({ level: { ...level, fault: { error: checked, path: level.source.path } } });
      else this.note({ level, report: checked.report });
    }
  }

  private note(result: Surveyed): void {
    this.results.value = new Map(this.results.peek()).set(result.level.source.name, result);
  }
}
