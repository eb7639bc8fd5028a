import { batch, computed, signal } from "@preact/signals";
import { quote } from "../../base/text.js";
import { type AnyLibrary, Library } from "../library/library.js";
import type { Store } from "../library/store.js";
import type { Arena } from "../maze/state/arena.js";
import { levelOf, LEVELS } from "../office/state/level.js";
import { Office } from "../office/state/office.js";
import type { OfficeEngine } from "../workers/office-engine.js";
import { Notices } from "./notices.js";
import type { Page, Pages } from "./pages.js";

/** What Back and a reload return to: the page, and each page's own account of what it shows. */
export type Place = { readonly page: Page } & Partial<Readonly<Record<Page, string>>>;

/** Fetches the maze page's code and makes its state, at the place where a reload left it, if any. */
export type ArenaMaker = (notices: Notices, place?: string) => Promise<Arena>;

/** All that the app knows. */
export class App implements Pages {
  readonly notices = new Notices();
  readonly office: Office;
  /** Made when it is first needed, and always before the page becomes `maze`. */
  arena?: Arena;
  private makingArena?: Promise<Arena>;
  /** The maze page's place, until there is an arena to hold it. */
  private mazePlace?: string;
  private turns = 0;
  private readonly current = signal<Page>("office");

  readonly page = computed(() => this.current.value);
  readonly place = computed((): Place => ({
    page: this.current.value,
    office: this.office.place.value,
    maze: this.arena?.place.value ?? this.mazePlace,
  }));

  constructor(
    officeEngine: OfficeEngine,
    private readonly makeArena: ArenaMaker,
    store: Store,
  ) {
    this.office = new Office(officeEngine, this.notices, new Library(LEVELS, store, this.notices));
  }

  /** Each is saved when the page is hidden, and read again when another tab writes. */
  get libraries(): readonly AnyLibrary[] {
    return this.arena ? [this.office.library, this.arena.library] : [this.office.library];
  }

  async loadArena(): Promise<Arena> {
    return (this.arena = await (this.makingArena ??= this.makeArena(this.notices, this.mazePlace)));
  }

  /** Makes a change on a page and turns to it, as one step of the history. A later turn cancels one that waits. */
  async turnTo(page: Page, change?: () => void): Promise<void> {
    const turn = ++this.turns;
    if (page === "maze" && !this.arena) await this.loadArena();
    if (turn !== this.turns) return;
    batch(() => {
      change?.();
      this.current.value = page;
    });
  }

  goTo({ page, office, maze }: Place): Promise<void> {
    this.mazePlace = maze ?? this.mazePlace;
    return this.notices.attempt(`Cannot load the ${page} page`, () =>
      this.turnTo(page, () => {
        if (office !== undefined) this.office.goTo(office);
        if (maze !== undefined) this.arena?.goTo(maze);
      }),
    );
  }

  /** Goes where a URL's fragment, without its `#`, points: to a page, or to a shared level. */
  async follow(fragment: string): Promise<void> {
    await this.goTo({ page: fragment === "maze" ? "maze" : "office" });
    if (["", "office", "maze"].includes(fragment)) return;
    await this.opening("this link, so your work is unchanged", async () => {
      const { parseLink } = await import("../formats/link.js");
      this.office.editor.open("Shared level", levelOf(await parseLink(fragment)));
      this.notices.tell("Opened the shared level. Your others are in the Library.");
    });
  }

  /** Opens files that were chosen or dropped together, such as a level, its tileset and its rules. */
  async openFiles(files: readonly File[]): Promise<void> {
    if (files.length === 0) return;
    const what = files.length === 1 ? quote(files[0].name) : "the files";
    await this.opening(what, async () => (await import("./open.js")).openFiles(this, files, what));
  }

  paste(text: string): Promise<void> {
    const what = "the pasted text";
    return this.opening(what, async () => (await import("./open.js")).openPasted(this, text, what));
  }

  private opening(what: string, work: () => unknown): Promise<void> {
    this.notices.withdrawAnswers();
    return this.notices.attempt(`Cannot open ${what}`, work);
  }
}
