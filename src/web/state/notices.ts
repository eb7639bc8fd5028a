import { signal } from "@preact/signals";
import { messageOf } from "../../base/errors.js";
import { withoutFlags } from "./wording.js";

export interface Notice {
  readonly kind: "news" | "fault";
  readonly text: string;
}

/** Messages for the user. News replaces news; a fault stays until it is dismissed, replaced or mended. */
export class Notices {
  readonly shown = signal<readonly Notice[]>([]);

  tell(text: string): void {
    this.show({ kind: "news", text: withoutFlags(text) });
  }

  warn(text: string): void {
    this.show({ kind: "fault", text: withoutFlags(text) });
  }

  dismiss(notice: Notice): void {
    this.shown.value = this.shown.peek().filter((other) => other !== notice);
  }

  /** Takes down a fault that begins with these words. */
  withdraw(start: string): void {
    const fault = this.shown.peek().find(({ kind }) => kind === "fault");
    if (fault?.text.startsWith(start)) this.dismiss(fault);
  }

  /** Takes down the news or the refusal that answered the user's last request, as they make another. */
  withdrawAnswers(): void {
    this.shown.value = this.shown.peek().filter(({ kind }) => kind !== "news");
    this.withdraw("Cannot ");
  }

  /** Runs `work`, and reports its failure after the words `what`. Success withdraws that report. */
  async attempt(what: string, work: () => unknown): Promise<void> {
    try {
      await work();
      this.withdraw(`${what}: `);
    } catch (error) {
      this.warn(`${what}: ${messageOf(error)}`);
    }
  }

  private show(notice: Notice): void {
    const others = this.shown.peek().filter(({ kind }) => kind !== notice.kind);
    this.shown.value = [...others, notice];
  }
}
