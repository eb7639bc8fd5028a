import { signal } from "@preact/signals";
import { InputError } from "../../base/errors.js";
import { decodeText } from "../../base/encoding.js";
import { quote } from "../../base/text.js";
import { parseReplay } from "../../maze/formats/replay.js";
import { setupIn } from "../../maze/formats/setup.js";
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

  /** Opens a text on the page that it belongs to. Returns notes on how it was read. */
  private open(text: string, name: string): readonly string[] {
    const kind = kindOf(text, name, this.page.peek());
    let notes: readonly string[] = [];
    if (kind === "replay") this.arena.openReplay(parseReplay(text), name);
    else if (kind === "maze") this.arena.enter(setupIn(text));
    else if (kind === "rules") this.office.editor.openRules(text);
    else notes = this.office.editor.openCase(text);
    this.page.value = kind === "replay" || kind === "maze" ? "maze" : "office";
    return notes;
  }
}

/** Tells a text by its look. One that looks like nothing is read as the page's own kind. */
function kindOf(text: string, name: string, page: Page): "replay" | "rules" | "maze" | "case" {
  if (/^\s*\{/.test(text) || /\.json$/i.test(name)) return "replay";
  if (/\.rules$/i.test(name) || (text.includes("-->") && /\d\s*stp/i.test(text))) return "rules";
  if (text.includes("Y") && text.includes("X")) return "maze";
  const hasEscapee = text.includes("o") && text.includes("|");
  return page === "maze" && !hasEscapee ? "maze" : "case";
}
