import { SingleBar } from "cli-progress";
import { canRedraw } from "../../terminal.js";
import { setStatusLine } from "./status-line.js";

/** A bar on standard error, if that is a terminal. */
export class Progress {
  private readonly bar: SingleBar | undefined;

  constructor(label: string, total: number, done = 0) {
    if (!canRedraw(process.stderr)) return;
    this.bar = new SingleBar({
      format: "{label} [{bar}] {value}/{total}, {eta_formatted} left",
      barsize: 24,
      etaBuffer: 200,
      clearOnComplete: true,
      forceRedraw: true,
      // Cut the line rather than change the terminal's modes, which a kill would leave changed.
      linewrap: true,
    });
    this.bar.start(total, done, { label: label.slice(0, 24) });
    setStatusLine(() => {
      // The bar ends by going back to the saved cursor position, so save its new line.
      process.stderr.write("\x1b7");
      this.bar?.render();
    });
  }

  advance(): void {
    this.bar?.increment();
  }

  stop(): void {
    setStatusLine(undefined);
    this.bar?.stop();
  }
}
