import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Direction } from "../../../maze/protocol/direction.js";
import type { Hurl } from "../../../maze/protocol/reply.js";

/** The hurl that the user is preparing. It never promises more juice than there is. */
export class Flask {
  /** The way that the user will hurl with the next step. */
  readonly aim = signal<Direction | undefined>(undefined);
  readonly wanted = signal(2);
  readonly units = computed(() => Math.min(this.wanted.value, this.content.value));

  constructor(readonly content: ReadonlySignal<number>) {}

  /** Aiming the same way twice cancels the hurl. */
  toggleAim(direction: Direction): void {
    const cancels = this.aim.peek() === direction || this.content.peek() === 0;
    this.aim.value = cancels ? undefined : direction;
  }

  /** The hurl that is aimed, if any. The next one must be aimed afresh. */
  takeHurl(): Hurl | undefined {
    const direction = this.aim.peek();
    this.aim.value = undefined;
    return direction === undefined ? undefined : { direction, units: this.units.peek() };
  }
}
