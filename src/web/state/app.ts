import { signal } from "@preact/signals";
import { InputError } from "../../base/errors.js";
import { decodeText, quote } from "../../base/text.js";
import { parseReplay } from "../../maze/session/replay.js";
import { parseLink } from "../formats/link.js";
import { Arena } from "../maze/state/arena.js";
import { Office } from "../office/state/office.js";
import type { MazeEngine } from "../workers/maze-engine.js";
import type { OfficeEngine } from "../workers/office-engine.js";
import { Notices } from "./notices.js";

export type Page = "office" | "maze";

const MOST_MEGABYTES = 64;

/** All that the app knows. */
export class App {
  readonly page = signal<Page>("office");
  readonly notices = new Notices();
  readonly office: Office;
  readonly arena: Arena;

  constructor(officeEngine: OfficeEngine, mazeEngine: () => MazeEngine) {
    this.office = new Office(officeEngine, this.notices);
    this.arena = new Arena(mazeEngine, this.notices);
  }

  /** Goes where a URL's fragment, without its `#`, points: to a page, or to a shared office. */
  async follow(fragment: string): Promise<void> {
    this.page.value = fragment === "maze" ? "maze" : "office";
    if (["", "office", "maze"].includes(fragment)) return;
    await this.notices.attempt("Cannot open this link, so your work is unchanged", async () => {
      this.office.editor.adopt(await parseLink(fragment));
      this.notices.tell("Opened the shared office. Undo brings back yours.");
    });
  }

  openFile(file: File): Promise<void> {
    return this.notices.attempt(`Cannot open ${quote(file.name)}`, async () => {
      if (file.size > MOST_MEGABYTES << 20) {
        throw new InputError("too-large", `it is over the limit of ${MOST_MEGABYTES} MB`);
      }
      const notes = this.open(decodeText(new Uint8Array(await file.arrayBuffer())), file.name);
      this.notices.tell(`${[`Opened ${quote(file.name)}`, ...notes].join("; ")}.`);
    });
  }

  paste(text: string): Promise<void> {
    return this.notices.attempt("Cannot open the pasted text", () => {
      this.notices.tell(`${["Opened the pasted text", ...this.open(text, "Pasted")].join("; ")}.`);
    });
  }

  /** Tells the kind of a text by its look and by the page. Returns notes on how it was read. */
  private open(text: string, name: string): readonly string[] {
    if (/^\s*\{/.test(text) || /\.json$/i.test(name)) {
      this.arena.openReplay(parseReplay(text), name);
      this.page.value = "maze";
    } else if (this.page.peek() === "maze") this.arena.enter({ maze: text });
    else if (/\.rules$/i.test(name) || (text.includes("-->") && /\d\s*stp/i.test(text)))
      this.office.editor.openRules(text);
    else return this.office.editor.openCase(text);
    return [];
  }
}
