import { batch, computed, signal } from "@preact/signals";
import { decodeText } from "../../base/encoding.js";
import { fromSource, InputError } from "../../base/errors.js";
import { counted, quote } from "../../base/text.js";
import { parseReplay } from "../../maze/formats/replay.js";
import { type Backup, parseBackup } from "../formats/entry.js";
import { parseLink } from "../formats/link.js";
import type { TextFile } from "../library/entry.js";
import { Library } from "../library/library.js";
import type { Store } from "../library/store.js";
import { Arena } from "../maze/state/arena.js";
import { GAMES } from "../maze/state/saved-game.js";
import { levelOf, LEVELS } from "../office/state/level.js";
import { Office } from "../office/state/office.js";
import type { MazeEngine } from "../workers/maze-engine.js";
import type { OfficeEngine } from "../workers/office-engine.js";
import { isPicture, type Kind, kindOf } from "./kinds.js";
import { Notices } from "./notices.js";

export type Page = "office" | "maze";

/** What Back and a reload return to: the page, and each page's own account of what it shows. */
export type Place = { readonly page: Page } & Partial<Readonly<Record<Page, string>>>;

/** The part of a library that is the same for every kind of entry. */
type AnyLibrary = Pick<Library<unknown>, "save" | "refresh"> & {
  readonly kind: { readonly name: string };
  readonly refused: { peek(): readonly unknown[] };
  addBackup(backup: Backup): unknown[];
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

  /** Opens files that were chosen or dropped together, such as a level, its tileset and its rules. */
  openFiles(files: readonly File[]): Promise<void> {
    if (files.length === 0) return Promise.resolve();
    const what = files.length === 1 ? quote(files[0].name) : "the files";
    const wanted = files.filter(({ name }) => !isPicture(name));
    return this.opening(what, async () => {
      if (wanted.length === 0) throw new InputError("picture", "a picture is no level or maze");
      if (wanted.reduce((sum, { size }) => sum + size, 0) > MOST_MEGABYTES << 20) {
        throw new InputError("too-large", `it is over the limit of ${MOST_MEGABYTES} MB`);
      }
      await this.open(await Promise.all(wanted.map(textOf)), what);
    });
  }

  paste(text: string): Promise<void> {
    const what = "the pasted text";
    return this.opening(what, () => this.open([{ name: PASTED, text }], what));
  }

  private opening(what: string, work: () => unknown): Promise<void> {
    this.notices.withdrawRefusal();
    return this.notices.attempt(`Cannot open ${what}`, work);
  }

  /** Opens each text on the page that it belongs to. `what` names them all in messages. */
  private async open(files: readonly TextFile[], what: string): Promise<void> {
    const hasRules = files.some((file) => kindOf(file) === "rules");
    const likely = hasRules ? "level" : this.page.peek() === "maze" ? "maze" : undefined;
    const kinds = files.map((file) => kindOf(file, likely));
    const all = (wanted: Kind): TextFile[] => files.filter((_, at) => kinds[at] === wanted);
    for (const [at, file] of files.entries()) {
      const kind = kinds[at];
      const named = (open: () => void): void =>
        files.length > 1 ? fromSource(quote(file.name), open) : open();
      if (kind === "backup") named(() => this.openBackup(file.text));
      if (kind === "maze" || kind === "replay") {
        named(() => this.openInMaze(kind, file));
        this.page.value = "maze";
        this.notices.tell(`Opened ${what}.`);
      }
    }
    const parts = { levels: all("level"), rules: all("rules"), references: all("reference") };
    if (Object.values(parts).every(({ length }) => length === 0)) return;
    // The readers of editors' files are large, so they are loaded when first needed.
    const { takeIn } = await import("../office/intake/take-in.js");
    takeIn(this.office, parts, what);
    this.page.value = "office";
  }

  private openInMaze(kind: "maze" | "replay", { name, text }: TextFile): void {
    if (kind === "replay") this.arena.openReplay(parseReplay(text), name);
    else this.arena.openMaze(text, name === PASTED ? undefined : name);
  }

  private openBackup(text: string): void {
    const backup = parseBackup(text);
    const library = this.libraries.find(({ kind }) => kind.name === backup.library);
    if (!library) throw new InputError("library", `no library here keeps ${quote(backup.library)}`);
    const added = counted(library.addBackup(backup).length, library.kind.name);
    this.notices.tell(`Added ${added} to the Library.`);
  }
}

async function textOf(file: File): Promise<TextFile> {
  const bytes = await file.arrayBuffer().catch(() => {
    const message = `${quote(file.name)} cannot be read; if it is a folder, open the files in it`;
    throw new InputError("unreadable", message);
  });
  return { name: file.name, text: decodeText(new Uint8Array(bytes)) };
}
