/**
 * Times replies by counting ticks instead of reading a clock. However long the referee is busy or
 * suspended, that is one tick, so its lag is not charged to the agent; and a move costs no timer.
 */
export class Watchdog {
  private readonly tickSeconds: number;
  private readonly timer: NodeJS.Timeout;
  private ticksLeft = Infinity;

  constructor(shortestSeconds: number, bark: () => void) {
    const milliseconds = Math.min(100, Math.max(1, Math.floor(shortestSeconds * 100)));
    this.tickSeconds = milliseconds / 1000;
    this.timer = setInterval(() => {
      if (--this.ticksLeft >= 0) return;
      // Timers run before pipes are read: let a reply that is already there come in first.
      setImmediate(() => this.ticksLeft < 0 && bark());
    }, milliseconds).unref();
  }

  /** Allows at least this long from now. */
  allow(seconds: number): void {
    this.ticksLeft = Math.ceil(seconds / this.tickSeconds);
  }

  stop(): void {
    this.ticksLeft = Infinity;
    clearInterval(this.timer);
  }
}
