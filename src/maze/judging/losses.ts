/** The losses of a run, counted by cause. */
import type { Setup } from "../formats/setup.js";
import { type Cause, CAUSES } from "../referee/cause.js";

export interface LossGroup {
  readonly cause: Cause;
  readonly count: number;
  /** The first maze lost in this way. */
  readonly example: Setup;
}

export class Losses {
  private readonly groups = new Map<Cause, LossGroup>();

  add(setup: Setup, cause: Cause | undefined): void {
    if (cause === undefined) return;
    const { count = 0, example = setup } = this.groups.get(cause) ?? {};
    this.groups.set(cause, { cause, count: count + 1, example });
  }

  /** The causes that occurred, the commonest first. */
  sorted(): LossGroup[] {
    return [...this.groups.values()].sort((a, b) => b.count - a.count);
  }

  counts(): Record<string, number> {
    return Object.fromEntries(CAUSES.map((cause) => [cause, this.groups.get(cause)?.count ?? 0]));
  }
}
