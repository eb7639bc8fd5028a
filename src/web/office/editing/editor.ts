import { batch, computed, effect, type Signal, signal, untracked } from "@preact/signals";
import { attempt, InputError, messageOf } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import type { Work } from "../../formats/work.js";
import { Entry } from "../../library/entry.js";
import type { Library } from "../../library/library.js";
import type { Notices } from "../../state/notices.js";
import { FIRST_EXAMPLE } from "../level/catalog.js";
import { type Draft, draftsOf, isPending, readTexts, type Texts } from "./drafts.js";
import { movedTo } from "./edits.js";
import { type Level, levelOf, readCase, rulesOf, workOf, writable } from "../level/level.js";
import { Undoable } from "./undo.js";

const MOST_VERSIONS = 500;
const MOST_KEPT_CELLS = 100_000_000;

function historyFrom(first: Level): Undoable<Level> {
  return new Undoable(first, ({ map }) =>
    Math.max(1 / MOST_VERSIONS, map.cells.length / MOST_KEPT_CELLS),
  );
}

/** The level that is being built, and every way to change it. Each change goes to its library entry. */
export class Editor {
  /** Shown while the library has nothing else. It joins the library at its first edit. */
  private example = new Entry(FIRST_EXAMPLE.name, workOf(FIRST_EXAMPLE.level));
  readonly entry = signal(this.example);
  readonly history = signal(historyFrom(FIRST_EXAMPLE.level));
  readonly level = computed(() => this.history.value.present.value);
  readonly map = computed(() => this.level.value.map);
  readonly actions = computed(() => this.level.value.actions);
  readonly chance = computed(() => this.level.value.chance);

  readonly drafts: Readonly<Record<keyof Texts, Signal<Draft | undefined>>> = {
    case: signal(undefined),
    rules: signal(undefined),
  };
  /** Whether short rows in typed text are filled with empty cells. */
  readonly pad = signal(false);
  /** Counts the levels that were opened whole rather than edited. */
  readonly openings = signal(0);

  /** Each entry's undo history, which holds until another tab changes the entry. */
  private readonly histories = new WeakMap<Entry<Work>, [number, Undoable<Level>]>();

  constructor(
    private readonly library: Library<Work>,
    private readonly notices: Notices,
  ) {
    this.showLatest();
    effect(() => {
      const entry = this.entry.value;
      const isStale = entry.outsideChanges.value !== this.histories.get(entry)?.[0];
      if (library.deleted.value.includes(entry)) untracked(() => this.showLatest());
      else if (isStale) untracked(() => this.load(entry) || this.showLatest());
    });
  }

  /** Returns false, after a message, if the entry cannot be read. */
  show(entry: Entry<Work>): boolean {
    return batch(() => {
      const loaded = this.load(entry);
      if (loaded) this.openings.value++;
      return loaded;
    });
  }

  /** Shows the entry with this id, if there still is one. */
  returnTo(id: string): void {
    const isExample = id === this.example.id.peek() && !this.example.edited;
    const entry = this.library.find(id) ?? (isExample ? this.example : undefined);
    if (entry && entry !== this.entry.peek()) this.show(entry);
  }

  /** Shows a level as an entry of its own. */
  open(name: string, level: Level): void {
    this.notices.withdrawAnswers();
    this.show(this.library.add(name, workOf(writable(level))));
  }

  /** Opens a copy of the level under other rules, so that the rules that it has now are kept. */
  openUnder(text: string, rulesName: string): void {
    const [level, rules] = [this.level.peek(), rulesOf(text)];
    const name = `${this.entry.peek().name.peek()}, ${rulesName}`;
    // A game's level is in tiles of its own, to which the new rules may give other meanings.
    if (!level.game.isPuzzle && !rules.game.isPuzzle) {
      const work = workOf(level);
      const read = attempt(() => readCase(work.case, rules.game, work));
      if (!(read instanceof InputError)) return this.open(name, { ...rules, ...read });
    }
    this.open(name, { ...rules, map: movedTo(level.map, rules.game), chance: level.chance });
  }

  /** Changes in a row that name the same gesture are undone as one. */
  change(change: Partial<Pick<Level, "map" | "chance">>, gesture?: unknown): void {
    const level = this.level.peek();
    const { map = level.map, chance = level.chance } = change;
    if (map === level.map && chance === level.chance) return;
    this.edit(() => this.history.peek().set(writable({ ...level, map, chance }), gesture));
  }

  travel(way: "undo" | "redo"): void {
    const history = this.history.peek();
    if ((way === "undo" ? history.canUndo : history.canRedo).peek())
      this.edit(() => history[way]());
  }

  /** Applies typed text. Text with a fault stays as a draft, and the level keeps its last good form. */
  type(which: keyof Texts, text: string): void {
    const typed = { ...this.pendingTexts(), [which]: text };
    const { level, drafts } = readTexts(this.level.peek(), typed, which, this.pad.peek());
    batch(() => {
      if (level) this.history.peek().set(level, this.drafts[which]);
      if (level) this.dropAppliedDrafts();
      for (const key of Object.keys(drafts) as (keyof Texts)[])
        this.drafts[key].value = drafts[key];
      this.save();
    });
  }

  /** Pasting over a whole text is much like opening another level, so this one is kept as a copy. */
  keepBeforePaste(): void {
    const entry = this.entry.peek();
    if (!this.library.entries.peek().includes(entry)) return;
    const name = `${entry.name.peek()}, before a paste`;
    const { case: caseDraft, rules: rulesDraft } = this.pendingTexts();
    const drafts = { caseDraft: caseDraft || undefined, rulesDraft: rulesDraft || undefined };
    this.library.add(name, { ...workOf(this.level.peek()), ...drafts });
    this.notices.tell(`The Library keeps ${quote(name)}.`);
  }

  discardDraft(which: keyof Texts): void {
    this.drafts[which].value = undefined;
    this.save();
  }

  setPad(pad: boolean): void {
    this.pad.value = pad;
    const draft = this.drafts.case.peek();
    if (draft) this.type("case", draft.text);
  }

  private edit(apply: () => void): void {
    batch(() => {
      apply();
      this.dropAppliedDrafts();
      this.save();
    });
  }

  /** Their text is in the level, so the boxes can show that instead. */
  private dropAppliedDrafts(): void {
    for (const draft of Object.values(this.drafts)) {
      if (!isPending(draft.peek())) draft.value = undefined;
    }
  }

  private pendingTexts(): Partial<Texts> {
    const textOf = (draft?: Draft): string | undefined =>
      isPending(draft) ? draft?.text : undefined;
    return { case: textOf(this.drafts.case.peek()), rules: textOf(this.drafts.rules.peek()) };
  }

  private save(): void {
    const [level, { case: caseDraft, rules: rulesDraft }] = [
      this.level.peek(),
      this.pendingTexts(),
    ];
    this.library.change(this.entry.peek(), () => ({ ...workOf(level), caseDraft, rulesDraft }));
  }

  private showLatest(): void {
    if (this.library.entries.peek().some((entry) => this.show(entry))) return;
    this.example = new Entry(FIRST_EXAMPLE.name, workOf(FIRST_EXAMPLE.level));
    this.show(this.example);
  }

  private load(entry: Entry<Work>): boolean {
    const [work, changes] = [entry.content.peek(), entry.outsideChanges.peek()];
    const kept = this.histories.get(entry);
    let history: Undoable<Level>;
    try {
      history = kept?.[0] === changes ? kept[1] : historyFrom(levelOf(work));
    } catch (error) {
      this.notices.warn(`Cannot open ${quote(entry.name.peek())}: ${messageOf(error)}`);
      return false;
    }
    this.histories.set(entry, [changes, history]);
    const drafts = draftsOf(history.present.peek(), work);
    batch(() => {
      this.entry.value = entry;
      this.history.value = history;
      this.drafts.case.value = drafts.case;
      this.drafts.rules.value = drafts.rules;
    });
    return true;
  }
}
