/**
 * Times replies by counting the ticks of one interval timer, not by reading a clock. While the
 * referee is busy or suspended, at most one tick passes, so the agent is not charged for that time.
 * It also saves setting a timer for every move.
 */
export class Watchdog {
  private readonly tickSeconds: number;
  private readonly timer: NodeJS.Timeout;
  private ticksLeft = Infinity;

  constructor(shortestSeconds: number, onTimeout: () => void) {
    const milliseconds = Math.min(100, Math.max(1, Math.floor(shortestSeconds * 100)));
    this.tickSeconds = milliseconds / 1000;
    this.timer = setInterval(() => {
      if (--this.ticksLeft >= 0) return;
      // Timers run before pipes are read: let a reply that is already there come in first.
      setImmediate(() => this.ticksLeft < 0 && onTimeout());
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
