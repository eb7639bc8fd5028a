import { batch, computed, signal } from "@preact/signals";

/** A value with its earlier and its undone versions. */
export class Undoable<T> {
  private readonly versions;
  private readonly at = signal(0);
  private gesture: unknown;

  readonly present = computed(() => this.versions.value[this.at.value]);
  readonly canUndo = computed(() => this.at.value > 0);
  readonly canRedo = computed(() => this.at.value < this.versions.value.length - 1);

  /** `weigh` gives a version's share of the history's capacity. Past 1 in all, the oldest are dropped. */
  constructor(
    first: T,
    private readonly weigh: (value: T) => number,
  ) {
    this.versions = signal<readonly T[]>([first]);
  }

  /** Changes in a row that name the same gesture are undone as one. */
  set(value: T, gesture?: unknown): void {
    const continues = gesture !== undefined && gesture === this.gesture;
    const versions = [
      ...this.versions.peek().slice(0, this.at.peek() + (continues ? 0 : 1)),
      value,
    ];
    let weight = versions.reduce((sum, version) => sum + this.weigh(version), 0);
    while (weight > 1 && versions.length > 2) weight -= this.weigh(versions.shift() as T);
    this.replace(versions, versions.length - 1);
    this.gesture = gesture;
  }

  undo(): void {
    if (this.canUndo.peek()) this.replace(this.versions.peek(), this.at.peek() - 1);
  }

  redo(): void {
    if (this.canRedo.peek()) this.replace(this.versions.peek(), this.at.peek() + 1);
  }

  private replace(versions: readonly T[], at: number): void {
    this.gesture = undefined;
    batch(() => {
      this.versions.value = versions;
      this.at.value = at;
    });
  }
}
