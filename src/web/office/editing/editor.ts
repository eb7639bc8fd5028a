import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { attempt, InputError, misuse } from "../../../base/errors.js";
import { puzzleGame } from "../../../levels/formats/game/game-file.js";
import type { Game } from "../../../levels/rules/game.js";
import type { LevelMap } from "../../../levels/rules/map.js";
import { changeBetween, changed, type Files, stepped, withText } from "../../formats/history.js";
import { RULES, type Work } from "../../formats/work.js";
import { Entry } from "../../library/entry.js";
import type { Library } from "../../library/library.js";
import type { Notices } from "../../state/notices.js";
import { FIRST_EXAMPLE } from "../level/catalog.js";
import {
  drawingIn,
  gameOf,
  type Level,
  NO_MAP,
  readLevel,
  rulesIn,
  type Source,
  textSource,
} from "../level/level.js";

const folders = signal<typeof import("../level/folder.js") | undefined>(undefined);

/** Fetches the code that reads anything but one level of text. */
export async function loadFolders(): Promise<void> {
  folders.value = await import("../level/folder.js");
}

/** Stands in where some files have no level, or cannot be read yet. */
const NO_SOURCE: Source = {
  ...textSource(""),
  texts: new Map(),
  read() {
    if (folders.peek()) throw new InputError("no-levels", "the rules skip every level here");
    throw new InputError("loading", "reading the files");
  },
};

/** The game of these rules or, while they have a fault, of the last that had none. */
function latestGame(work: Work): Game {
  for (let past: Work | undefined = work, tried; past; past = stepped(past, "undo")) {
    const rules = rulesIn(past.files);
    const game = rules === tried ? undefined : attempt(() => gameOf(rules));
    if (game && !(game instanceof InputError)) return game;
    tried = rules;
  }
  return puzzleGame();
}

export function isSameMap(a: LevelMap, b: LevelMap): boolean {
  const rest = (map: LevelMap): string =>
    JSON.stringify(map, (_, it: unknown) =>
      ArrayBuffer.isView(it)
        ? it.byteLength
        : it instanceof Map || it instanceof Set
          ? [...it]
          : it,
    );
  return rest(a) === rest(b) && a.cells.every((kind, cell) => kind === b.cells[cell]);
}

/**
 * The work on the page. Its files are the one truth: the map and the text boxes are views of them, and
 * every edit is a change of text that the library keeps, with the way back.
 */
export class Editor {
  /** Shown while the library has nothing else. It joins the library at its first edit. */
  private example = new Entry<Work>(FIRST_EXAMPLE.name, { files: FIRST_EXAMPLE.files });
  readonly entry = signal(this.example);
  readonly work = computed(() => this.entry.value.content.value);
  readonly files = computed(() => this.work.value.files);
  readonly rules = computed(() => rulesIn(this.files.value));
  readonly game = computed(() => latestGame(this.work.value));
  readonly rulesFault = computed(() => {
    const game = attempt(() => gameOf(this.rules.value));
    return game instanceof InputError ? { error: game, path: RULES } : undefined;
  });

  readonly sources = computed((): readonly Source[] => {
    const drawing = drawingIn(this.files.value);
    return drawing
      ? [drawing]
      : (folders.value?.sourcesIn(this.files.value, this.game.value) ?? []);
  });
  /** The name of the level on show, among those of the files. */
  private readonly chosen = signal("");
  readonly level = computed((): Level => {
    const sources = this.sources.value;
    const source = sources.find(({ name }) => name === this.chosen.value) ?? sources.at(0);
    const level = readLevel(this.files.value, source ?? NO_SOURCE, this.game.value);
    return { ...level, fault: this.rulesFault.value ?? level.fault };
  });
  /** The same object for as long as the map is the same, so that a change of P or of a comment starts no search. */
  readonly map = computed(() => {
    const { map } = this.level.value;
    return (this.lastMap = isSameMap(map, this.lastMap) ? this.lastMap : map);
  });
  readonly actions = computed(() => this.level.value.actions);
  readonly chance = computed(() => this.level.value.chance);
  readonly isFaulty = computed(() => this.level.value.fault !== undefined);

  /** The entry's id, and the level's name. */
  readonly place = computed(() => `${this.entry.value.id.value} ${this.chosen.value}`);
  /** Counts the levels that were opened whole rather than edited. */
  readonly openings = signal(0);

  private lastMap = NO_MAP;
  /** The latest change, if it was part of a gesture, with the work before that gesture and after. */
  private gesture?: { readonly name: unknown; readonly before: Work; readonly after: Work };

  constructor(
    private readonly library: Library<Work>,
    private readonly notices: Notices,
  ) {
    this.showLatest();
    effect(() => {
      if (library.deleted.value.includes(this.entry.value)) untracked(() => this.showLatest());
    });
    effect(() => {
      if (!folders.value && !drawingIn(this.files.value))
        void notices.attempt("Cannot load the readers", loadFolders);
    });
  }

  show(entry: Entry<Work>, level = ""): void {
    batch(() => {
      this.entry.value = entry;
      this.chosen.value = level;
      this.openings.value++;
    });
  }

  /** Shows the entry with this id, if there still is one. */
  returnTo(id: string, level: string): void {
    const isExample = id === this.example.id.peek() && !this.example.edited;
    const entry = this.library.find(id) ?? (isExample ? this.example : undefined);
    if (entry && (entry !== this.entry.peek() || level !== this.chosen.peek()))
      this.show(entry, level);
  }

  /** Shows some files as an entry of their own. */
  open(name: string, work: Work): void {
    this.notices.withdrawAnswers();
    this.show(this.library.add(name, work));
  }

  /** Changes in a row that name the same gesture are undone as one. */
  change(files: Files, gesture?: unknown): void {
    const [work, last] = [this.work.peek(), this.gesture];
    if (changeBetween(work.files, files).length === 0) return;
    const goesOn = gesture !== undefined && last?.name === gesture && last.after === work;
    const before = goesOn ? last.before : work;
    this.gesture = { name: gesture, before, after: changed(before, files) };
    this.keep(this.gesture.after);
  }

  /** Changes the files by way of the map, which needs rules that can be read. */
  edit(make: (level: Level) => Files, gesture?: unknown): void {
    void this.notices.attempt("Cannot edit the map", () => {
      const level = this.level.peek();
      if (this.rulesFault.peek()) misuse("the rules have a fault; mend it, or undo it");
      if (level.map === NO_MAP) misuse("its text cannot be read; mend it, or undo it");
      this.change(make(level), gesture);
    });
  }

  /** A run of single characters, all typed or all deleted, is one change. Anything else is its own. */
  type(path: string, text: string): void {
    const files = withText(this.files.peek(), path, text);
    const [, , removed, added] = changeBetween(this.files.peek(), files).at(0) ?? [];
    const isKey = (removed ?? 0) + (added?.length ?? 0) === 1;
    this.change(files, isKey ? `${path} ${removed}` : undefined);
  }

  travel(way: "undo" | "redo"): void {
    const work = stepped(this.work.peek(), way);
    if (work) this.keep(work);
  }

  /** Changes what is no part of the history. */
  addPictures(pictures: Files): void {
    const work = this.work.peek();
    this.keep({ ...work, pictures: { ...work.pictures, ...pictures } });
  }

  private keep(work: Work): void {
    this.library.change(this.entry.peek(), () => work);
  }

  private showLatest(): void {
    this.example = new Entry<Work>(FIRST_EXAMPLE.name, { files: FIRST_EXAMPLE.files });
    this.show(this.library.entries.peek().at(0) ?? this.example);
  }
}
