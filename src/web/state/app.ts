import { batch, computed, signal } from "@preact/signals";
import { decodeText } from "../../base/encoding.js";
import { InputError } from "../../base/errors.js";
import { counted, quote } from "../../base/text.js";
import { parseReplay } from "../../maze/formats/replay.js";
import { isBackup, parseBackup } from "../formats/entry.js";
import { parseLink } from "../formats/link.js";
import { Library } from "../library/library.js";
import type { Store } from "../library/store.js";
import { Arena } from "../maze/state/arena.js";
import { looksLikeMaze } from "../maze/state/maze-text.js";
import { GAMES } from "../maze/state/saved-game.js";
import { levelOf, LEVELS, OFFICE, readCase } from "../office/state/level.js";
import { Office } from "../office/state/office.js";
import type { MazeEngine } from "../workers/maze-engine.js";
import type { OfficeEngine } from "../workers/office-engine.js";
import { Notices } from "./notices.js";

export type Page = "office" | "maze";

/** What Back and a reload return to: the page, and each page's own account of what it shows. */
export type Place = { readonly page: Page } & Partial<Readonly<Record<Page, string>>>;

/** The part of a library that is the same for every kind of entry. */
type AnyLibrary = Pick<Library<unknown>, "save" | "refresh"> & {
  readonly kind: { readonly name: string };
  readonly refused: { peek(): readonly unknown[] };
  addBackup(backup: ReturnType<typeof parseBackup>): unknown[];
};

const MOST_MEGABYTES = 64;
const PASTED = "Pasted";

/** All that the app knows. */
export class App {
  readonly page = signal<Page>("office");
  readonly notices = new Notices();
  readonly office: Office;
  readonly arena: Arena;
  /** Each is saved when the page is hidden, and read again when another tab writes. */
  readonly libraries: readonly AnyLibrary[];
  readonly place = computed((): Place => ({
    page: this.page.value,
    office: this.office.place.value,
    maze: this.arena.place.value,
  }));

  constructor(officeEngine: OfficeEngine, mazeEngine: () => MazeEngine, store: Store) {
    const levels = new Library(LEVELS, store, this.notices);
    this.office = new Office(officeEngine, this.notices, levels);
    this.arena = new Arena(mazeEngine, this.notices, new Library(GAMES, store, this.notices));
    this.libraries = [levels, this.arena.library];
  }

  goTo({ page, office, maze }: Place): void {
    batch(() => {
      this.page.value = page;
      if (office !== undefined) this.office.goTo(office);
      if (maze !== undefined) this.arena.goTo(maze);
    });
  }

  /** Goes where a URL's fragment, without its `#`, points: to a page, or to a shared level. */
  async follow(fragment: string): Promise<void> {
    this.page.value = fragment === "maze" ? "maze" : "office";
    if (["", "office", "maze"].includes(fragment)) return;
    await this.opening("this link, so your work is unchanged", async () => {
      this.office.editor.open("Shared level", levelOf(await parseLink(fragment)));
      this.notices.tell("Opened the shared level. Your others are in the Library.");
    });
  }

  async openFiles(files: readonly File[]): Promise<void> {
    for (const file of files) {
      await this.opening(quote(file.name), async () => {
        if (file.size > MOST_MEGABYTES << 20) {
          throw new InputError("too-large", `it is over the limit of ${MOST_MEGABYTES} MB`);
        }
        const notes = this.open(decodeText(new Uint8Array(await file.arrayBuffer())), file.name);
        this.notices.tell(`${[`Opened ${quote(file.name)}`, ...notes].join("; ")}.`);
      });
    }
  }

  paste(text: string): Promise<void> {
    return this.opening("the pasted text", () => {
      this.notices.tell(`${["Opened the pasted text", ...this.open(text, PASTED)].join("; ")}.`);
    });
  }

  /** A fault about what was opened before no longer applies. */
  private opening(what: string, work: () => unknown): Promise<void> {
    this.notices.withdraw("Cannot open ");
    return this.notices.attempt(`Cannot open ${what}`, work);
  }

  /** Opens a text on the page that it belongs to. Returns notes on how it was read. */
  private open(text: string, name: string): readonly string[] {
    if (isBackup(text)) return [this.openBackup(text)];
    const kind = kindOf(text, name, this.page.peek());
    const { editor } = this.office;
    let notes: readonly string[] = [];
    if (kind === "replay") this.arena.openReplay(parseReplay(text), name);
    else if (kind === "maze") this.arena.openMaze(text, name === PASTED ? undefined : name);
    else if (kind === "rules") editor.openUnder(text, name);
    else {
      const read = readCase(text, OFFICE.game, { chance: editor.chance.peek() });
      editor.open(name, { ...OFFICE, ...read });
      notes = read.notes;
    }
    this.page.value = kind === "replay" || kind === "maze" ? "maze" : "office";
    return notes;
  }

  private openBackup(text: string): string {
    const backup = parseBackup(text);
    const library = this.libraries.find(({ kind }) => kind.name === backup.library);
    if (!library) throw new InputError("library", `no library here keeps ${quote(backup.library)}`);
    return `the Library has its ${counted(library.addBackup(backup).length, library.kind.name)}`;
  }
}

/** Tells a text by its look. One that looks like nothing is read as the page's own kind. */
function kindOf(text: string, name: string, page: Page): "replay" | "rules" | "maze" | "case" {
  if (/^\s*\{/.test(text) || /\.json$/i.test(name)) return "replay";
  if (/\.rules$/i.test(name) || (text.includes("-->") && /\d\s*stp/i.test(text))) return "rules";
  if (looksLikeMaze(text, name)) return "maze";
  const hasEscapee = text.includes("o") && text.includes("|");
  return page === "maze" && !hasEscapee ? "maze" : "case";
}
