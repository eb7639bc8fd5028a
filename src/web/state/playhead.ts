import { batch, computed, signal } from "@preact/signals";
import { clamp } from "./numbers.js";

/** A place in a run of steps, which glides towards a goal as its owner lets time pass. */
export class Playhead {
  /** 2.5 is halfway through the third step. */
  readonly position = signal(0);
  readonly length = signal(0);
  readonly speed = signal(1);
  /** Infinity while playing. */
  private readonly goal = signal(0);

  /** How many steps are complete. */
  readonly step = computed(() => Math.floor(this.position.value));
  /** How many steps are complete or under way. */
  readonly begun = computed(() => Math.ceil(this.position.value));
  readonly playing = computed(() => this.goal.value === Infinity);
  readonly moving = computed(() => this.goal.value !== this.position.value);

  /** `secondsFor` gives the time that a step takes at normal speed. */
  constructor(private readonly secondsFor: (step: number) => number) {}

  /** Whether it rests at the start. */
  get isAtStart(): boolean {
    return this.position.peek() === 0 && this.goal.peek() === 0;
  }

  reset(length: number, position = 0): void {
    batch(() => {
      this.length.value = length;
      this.seek(position);
    });
  }

  seek(position: number): void {
    batch(() => {
      this.position.value = this.goal.value = clamp(position, 0, this.length.peek());
    });
  }

  /** Acts out the one step that leads to `goal`, skipping any before it. */
  glideTo(goal: number): void {
    const end = clamp(goal, 0, this.length.peek());
    batch(() => {
      this.position.value = clamp(this.position.peek(), end - 1, end + 1);
      this.goal.value = end;
    });
  }

  stepBy(steps: number): void {
    this.glideTo((this.playing.peek() ? this.step.peek() : this.goal.peek()) + steps);
  }

  play(): void {
    if (this.position.peek() >= this.length.peek()) this.seek(0);
    this.goal.value = Infinity;
  }

  /** Finishes the step under way, so that nobody is left in mid-air. */
  pause(): void {
    this.goal.value = Math.ceil(this.position.peek());
  }

  tick(seconds: number): void {
    const from = this.position.peek();
    const goal = Math.min(this.goal.peek(), this.length.peek());
    const under = goal < from ? Math.ceil(from) - 1 : Math.floor(from);
    const stride = (seconds * this.speed.peek()) / this.secondsFor(under);
    if (Math.abs(goal - from) <= stride) this.seek(goal);
    else this.position.value = from + Math.sign(goal - from) * stride;
  }
}
