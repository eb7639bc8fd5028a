import { batch, computed, signal } from "@preact/signals";
import { quote } from "../../base/text.js";
import type { AnyLibrary } from "../library/library.js";
import type { Arena } from "../maze/state/arena.js";
import type { Office } from "../office/office.js";
import { Notices } from "./notices.js";
import type { Page, Pages } from "./pages.js";

/** What Back and a reload return to: the page, and each page's own account of what it shows. */
export type Place = { readonly page: Page } & Partial<Readonly<Record<Page, string>>>;

/** Fetches the office page's code and makes its state. */
export type OfficeMaker = (notices: Notices) => Promise<Office>;

/** Fetches the maze page's code and makes its state, at the place where a reload left it, if any. */
export type ArenaMaker = (notices: Notices, place?: string) => Promise<Arena>;

/** All that the app knows. */
export class App implements Pages {
  readonly notices = new Notices();
  /** Each page's state is made when it is first needed, and always before a turn to that page. */
  office?: Office;
  arena?: Arena;
  private makingOffice?: Promise<Office>;
  private makingArena?: Promise<Arena>;
  /** Each page's place, until it has a state to hold it. */
  private officePlace?: string;
  private mazePlace?: string;
  private turns = 0;
  /** Undefined until the first turn has finished. */
  private readonly current = signal<Page | undefined>(undefined);

  readonly page = computed(() => this.current.value ?? "office");
  /** The office's state, while its page is on show. */
  readonly shownOffice = computed(() =>
    this.current.value === "office" ? this.office : undefined,
  );
  readonly place = computed((): Place => ({
    page: this.current.value ?? "office",
    office: this.office?.place.value ?? this.officePlace,
    maze: this.arena?.place.value ?? this.mazePlace,
  }));

  constructor(
    private readonly makeOffice: OfficeMaker,
    private readonly makeArena: ArenaMaker,
  ) {}

  /** Each is saved when the page is hidden, and read again when another tab writes. */
  get libraries(): readonly AnyLibrary[] {
    return [this.office, this.arena].flatMap((state) => state?.library ?? []);
  }

  async loadOffice(): Promise<Office> {
    const office = this.office ?? (await (this.makingOffice ??= this.makeOffice(this.notices)));
    if (!this.office && this.officePlace !== undefined) office.goTo(this.officePlace);
    return (this.office = office);
  }

  async loadArena(): Promise<Arena> {
    return (this.arena = await (this.makingArena ??= this.makeArena(this.notices, this.mazePlace)));
  }

  /** Makes a change on a page and turns to it, as one step of the history. A later turn cancels one that waits. */
  async turnTo(page: Page, change?: () => void): Promise<void> {
    const turn = ++this.turns;
    if (page === "office" && !this.office) await this.loadOffice();
    if (page === "maze" && !this.arena) await this.loadArena();
    if (turn !== this.turns) return;
    batch(() => {
      change?.();
      this.current.value = page;
    });
  }

  goTo({ page, office, maze }: Place): Promise<void> {
    this.officePlace = office ?? this.officePlace;
    this.mazePlace = maze ?? this.mazePlace;
    return this.notices.attempt(`Cannot load the ${page} page`, () =>
      this.turnTo(page, () => {
        if (office !== undefined) this.office?.goTo(office);
        if (maze !== undefined) this.arena?.goTo(maze);
      }),
    );
  }

  /** Goes where a URL's fragment, without its `#`, points: to a page, or to a shared level. */
  async follow(fragment: string): Promise<void> {
    await this.goTo({ page: fragment === "maze" ? "maze" : "office" });
    if (["", "office", "maze"].includes(fragment)) return;
    await this.opening("this link, so your work is unchanged", async () => {
      await (await import("./open.js")).openLink(this, fragment);
    });
  }

  /** Opens files that were chosen or dropped together, such as a level and its rules. `entries` tell the folders. */
  async openFiles(
    files: readonly File[],
    entries: readonly (FileSystemEntry | null)[] = [],
  ): Promise<void> {
    if (files.length === 0) return;
    const what = files.length === 1 ? quote(files[0].name) : "the files";
    await this.opening(what, async () =>
      (await import("./open.js")).openFiles(this, files, entries, what),
    );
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
