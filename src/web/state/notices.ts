import { signal } from "@preact/signals";
import { messageOf } from "../../base/errors.js";

export interface Notice {
  readonly kind: "news" | "fault";
  readonly text: string;
}

/** Messages for the user. News replaces news; a fault stays until it is dismissed or replaced. */
export class Notices {
  readonly shown = signal<readonly Notice[]>([]);

  tell(text: string): void {
    this.show({ kind: "news", text });
  }

  warn(text: string): void {
    this.show({ kind: "fault", text });
  }

  dismiss(notice: Notice): void {
    this.shown.value = this.shown.peek().filter((other) => other !== notice);
  }

  /** Runs `work`, and reports its failure after the words `what`. Success withdraws that report. */
  async attempt(what: string, work: () => unknown): Promise<void> {
    try {
      await work();
      const mended = this.shown.peek().find(({ text }) => text.startsWith(`${what}: `));
      if (mended) this.dismiss(mended);
    } catch (error) {
      this.warn(`${what}: ${messageOf(error)}`);
    }
  }

  private show(notice: Notice): void {
    this.shown.value = [...this.shown.peek().filter(({ kind }) => kind !== notice.kind), notice];
  }
}
