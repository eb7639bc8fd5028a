import { batch, computed, type Signal, signal } from "@preact/signals";
import { InputError } from "../../../base/errors.js";
import type { OfficeMap } from "../../../office/rules/map.js";
import type { Work } from "../../formats/work.js";
import { type Level, levelOf, readCase, rulesOf, workOf } from "./level.js";
import { Undoable } from "./undo.js";

/** Text as it was typed. While it has a fault, the level keeps its last good form. */
export interface Draft {
  readonly text: string;
  readonly fault?: string;
  readonly notes?: readonly string[];
}

const MOST_VERSIONS = 500;
const MOST_KEPT_CELLS = 100_000_000;

/** The level that is being built, and every way to change it. */
export class Editor {
  readonly history: Undoable<Level>;
  readonly level = computed(() => this.history.present.value);
  readonly map = computed(() => this.level.value.map);
  readonly actions = computed(() => this.level.value.actions);
  readonly chance = computed(() => this.level.value.chance);

  readonly caseDraft = signal<Draft | undefined>(undefined);
  readonly rulesDraft = signal<Draft | undefined>(undefined);
  /** Whether short rows in text and files are filled with empty cells. */
  readonly pad = signal(false);
  /** Counts the maps that were opened whole rather than edited. */
  readonly openings = signal(0);

  private displaced?: Work;

  constructor(first: Level) {
    this.history = new Undoable(first, ({ map }) =>
      Math.max(1 / MOST_VERSIONS, map.cells.length / MOST_KEPT_CELLS),
    );
  }

  /** Changes in a row that name the same gesture are undone as one. */
  change(change: Partial<Level>, gesture?: unknown): void {
    const level = this.level.peek();
    const keys = Object.keys(change) as (keyof Level)[];
    if (keys.every((key) => change[key] === level[key])) return;
    batch(() => {
      this.history.set({ ...level, ...change }, gesture);
      if (change.map || !this.caseDraft.peek()?.fault) this.caseDraft.value = undefined;
      if (change.actions) this.rulesDraft.value = undefined;
    });
  }

  travel(way: "undo" | "redo"): void {
    batch(() => {
      this.history[way]();
      for (const draft of [this.caseDraft, this.rulesDraft]) {
        if (!draft.peek()?.fault) draft.value = undefined;
      }
    });
  }

  open(level: Partial<Level> & { readonly map: OfficeMap }): void {
    batch(() => {
      this.change(level);
      this.openings.value++;
    });
  }

  /** Returns notes on how the text was read. */
  openCase(text: string): readonly string[] {
    const { map, chance, notes } = readCase(text, this.pad.peek(), this.chance.peek());
    this.open({ map, chance });
    return notes;
  }

  openRules(text: string): void {
    batch(() => {
      this.change(rulesOf(text));
      this.rulesDraft.value = undefined;
    });
  }

  /** Opens somebody else's work. Undo leads back to the user's own, even after a reload. */
  adopt(work: Work): void {
    const level = levelOf(work);
    const own = workOf(this.level.peek());
    if (own.case !== work.case || own.rules !== work.rules) this.displaced = own;
    this.open(level);
  }

  typeCase(text: string): void {
    type(this.caseDraft, text, () => {
      const { map, chance, notes } = readCase(text, this.pad.peek(), this.chance.peek());
      this.change({ map, chance }, this.caseDraft);
      return notes;
    });
  }

  typeRules(text: string): void {
    type(this.rulesDraft, text, () => {
      this.change(rulesOf(text), this.rulesDraft);
      return [];
    });
  }

  setPad(pad: boolean): void {
    this.pad.value = pad;
    const draft = this.caseDraft.peek();
    if (draft) this.typeCase(draft.text);
  }

  work(): Work {
    const [caseDraft, rulesDraft] = [this.caseDraft.peek(), this.rulesDraft.peek()].map((draft) =>
      draft?.fault === undefined ? undefined : draft.text,
    );
    return { ...workOf(this.level.peek()), displaced: this.displaced, caseDraft, rulesDraft };
  }

  restore(work: Work): void {
    const level = levelOf(work);
    this.history.reset(work.displaced ? levelOf(work.displaced) : level);
    if (work.displaced) this.history.set(level);
    this.displaced = work.displaced;
    if (work.caseDraft !== undefined) this.typeCase(work.caseDraft);
    if (work.rulesDraft !== undefined) this.typeRules(work.rulesDraft);
  }
}

function type(
  draft: Signal<Draft | undefined>,
  text: string,
  apply: () => readonly string[],
): void {
  batch(() => {
    try {
      draft.value = { text, notes: apply() };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      draft.value = { text, fault: error.message };
    }
  });
}
