/** `getaway init`, for the dialog. The draft is text, and each answer is the value of one of its lines. */
import { batch, computed, signal } from "@preact/signals";
import { attempt, InputError, orElse } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import {
  withHeaderLines,
  withoutHeaderLines,
  withoutTile,
} from "../../../levels/formats/game/declare.js";
import { BUILTIN_RULES } from "../../../levels/formats/game/game-file.js";
import { NEEDED_NUMBERS } from "../../../levels/formats/game/physics.js";
import { levelsIn } from "../../../levels/formats/level/levels.js";
import { blanksIn } from "../../../levels/formats/things/blanks.js";
import { decidingLine } from "../../../levels/formats/things/meaning.js";
import type { Thing } from "../../../levels/formats/things/thing.js";
import { NEW_RULES, withJoinedRooms, withLinesFor, withMoves } from "../../../levels/init/draft.js";
import type { Moves } from "../../../levels/init/proposals.js";
import { entriesIn, parseDraft, questionsIn, withValue } from "../../../levels/init/questions.js";
import { type Files, withText } from "../../formats/history.js";
import { RULES } from "../../formats/work.js";
import { isGrid } from "../../../levels/formats/map-rows.js";
import { picturesFor } from "../art/pictures.js";
import type { Editor } from "../editing/editor.js";
import { sourcesIn } from "../level/folder.js";
import { nameOfRules, SHIPPED } from "../level/games.js";

export interface NamedRules {
  readonly name: string;
  readonly rules: string;
  /** Whether it says only how the hero moves. */
  readonly isNew?: boolean;
}

/** A line of the draft that the user may answer, or correct. */
export interface Row {
  /** All before its colon. */
  readonly head: string;
  readonly line: number;
  readonly value: string;
  readonly remark: string;
  /** What it decides, for each level or room. Missing for a number. */
  readonly things?: readonly (readonly Thing[])[];
}

export interface Opened {
  readonly name: string;
  readonly files: Files;
  readonly pictures?: Files;
  /** Whether these are the files on the page. */
  readonly isShown?: boolean;
}

export class Intake {
  readonly files;
  readonly pictures;
  /** The games on offer. */
  readonly games;
  /** Undefined until the user has chosen. */
  readonly game;
  /** Undefined while it is as proposed. */
  readonly joins = signal<boolean | undefined>(undefined);
  /** By the heads of their lines. */
  private readonly answers = signal<ReadonlyMap<string, string>>(new Map());

  readonly isAnswered = computed(() => this.answers.value.size > 0);

  private readonly base = computed(
    () => (this.game.value ?? newGame("", undefined, this.files.value)).rules,
  );
  /** Each level and room by itself. */
  readonly parts = computed(() => {
    const [files, game] = [this.files.value, { ...parseDraft(this.base.value), isJoined: false }];
    return sourcesIn(files, game).map((source) => ({
      source,
      things: orElse([], () => levelsIn(source.open(files), { game })[source.index].things()),
    }));
  });
  /** Whether the chosen rules leave nothing to ask. */
  readonly isWhole = computed(() => {
    const things = this.parts.value.flatMap((it) => it.things);
    const blanks = Object.values(blanksIn(things, parseDraft(this.base.value))).flat();
    return !this.game.value?.isNew && blanks.length + questionsIn(this.base.value).length === 0;
  });

  private readonly proposed = computed(() => {
    const [base, parts] = [this.base.value, this.parts.value];
    const things = parts.map((it) => it.things);
    const isNew = !this.game.value || this.game.value.isNew;
    const text = this.isWhole.value ? base : withLinesFor(base, things, isNew);
    const isOneFile = new Set(parts.map(({ source }) => source.path)).size === 1;
    return isOneFile && isNew ? withJoinedRooms(text, things) : text;
  });

  /** With a line for each tile that the user has answered for, which so wins over the game's own. */
  private readonly draft = computed(() => {
    const [proposed, joins] = [this.proposed.value, this.joins.value];
    const heads = entriesIn(proposed).map(headOf);
    const lacking = [...this.answers.value.keys()].filter(
      (head) => head.startsWith("tile ") && !heads.includes(head),
    );
    const rest = lacking.reduce(
      withoutTile,
      joins === undefined ? proposed : withoutHeaderLines(proposed, /^rooms\b/i),
    );
    const last = [...lacking.map((head) => `${head}: ?`), ...(joins ? ["rooms: joined"] : [])];
    return withHeaderLines(rest, parseDraft(rest), { last });
  });

  readonly rules = computed(() =>
    entriesIn(this.draft.value).reduce((text, entry) => {
      const answer = this.answers.value.get(headOf(entry));
      return answer === undefined ? text : withValue(text, entry.source.line, answer);
    }, this.draft.value),
  );
  private readonly parsed = computed(() => attempt(() => parseDraft(this.rules.value)));
  /** That of an answer which the rules cannot hold. */
  readonly fault = computed(() =>
    this.parsed.value instanceof InputError ? this.parsed.value : undefined,
  );
  /** The game so far. */
  readonly understood = computed(() =>
    this.parsed.value instanceof InputError ? parseDraft(this.draft.value) : this.parsed.value,
  );

  readonly rows = computed(() => {
    const [draft, game] = [this.draft.value, parseDraft(this.draft.value)];
    const lines = draft.split("\n");
    const deciders = this.parts.value.map(({ things }) =>
      things.map((thing) => [thing, decidingLine(game, thing)?.line] as const),
    );
    return entriesIn(draft).flatMap((entry): Row[] => {
      const [head, { line, text }] = [headOf(entry), entry.source];
      const value = this.answers.value.get(head) ?? entry.value;
      const row = {
        head,
        line,
        value,
        remark: lines[line - 1].slice(text.length).replace(/^\s*\/\/\s*/, ""),
      };
      if (head === "cell" || NEEDED_NUMBERS.some((it) => it === head)) return [row];
      const things = deciders.map((all) =>
        all.flatMap(([thing, at]) => (at === line ? [thing] : [])),
      );
      const isUsed = things.some(({ length }) => length > 0) || entry.value.endsWith("?");
      return isUsed && ["tile", "match"].includes(entry.key) ? [{ ...row, things }] : [];
    });
  });
  readonly open = computed(() => this.rows.value.filter(({ value }) => value.endsWith("?")));
  readonly isReady = computed(
    () => !!this.game.value && !this.fault.value && questionsIn(this.rules.value).length === 0,
  );

  constructor(
    readonly opened: Opened,
    given: readonly NamedRules[],
    private readonly editor: Editor,
  ) {
    const own = `${nameOfRules(editor.rules.peek())}, as in ${quote(editor.entry.peek().name.peek())}`;
    const all = [
      ...given,
      newGame("A platformer, by its numbers", "platformer", opened.files),
      newGame("A top-down game", "top-down", opened.files),
      ...Object.entries(SHIPPED).map(([name, rules]) => ({ name, rules })),
      ...(editor.rulesFault.peek() ? [] : [{ name: own, rules: editor.rules.peek() }]),
    ];
    this.files = signal(opened.files);
    this.pictures = signal(opened.pictures);
    this.games = signal(
      all.filter((one, at) => all.findIndex((it) => it.rules === one.rules) === at),
    );
    this.game = signal(given.length === 1 ? given[0] : undefined);
  }

  static about(editor: Editor): Intake {
    const [{ files, pictures }, rules] = [editor.work.peek(), editor.rules.peek()];
    const opened = { name: editor.entry.peek().name.peek(), files, pictures, isShown: true };
    return new Intake(opened, [{ name: "As it is", rules }], editor);
  }

  /** Takes files that were missing. */
  async add(
    references: Files,
    games: readonly NamedRules[],
    images: readonly File[],
  ): Promise<void> {
    batch(() => {
      this.files.value = { ...this.files.peek(), ...references };
      this.games.value = [...games, ...this.games.peek()];
      if (games.length > 0) this.game.value = games[0];
    });
    const pictures = await picturesFor(this.files.peek(), images);
    if (Object.keys(pictures).length > 0)
      this.pictures.value = { ...this.pictures.peek(), ...pictures };
  }

  answer(head: string, value: string): void {
    this.answers.value = new Map(this.answers.peek()).set(head, value.trim() || "?");
  }

  /** Makes scenery of each tile and object that is still open, and ignores each such property. */
  dismissRest(): void {
    batch(() => {
      for (const { head, things } of this.open.peek())
        if (things) this.answer(head, canIgnore(head) ? "ignore" : "scenery");
    });
  }

  accept(): void {
    const [{ name, isShown }, rules] = [this.opened, this.rules.peek()];
    const files = withText(this.files.peek(), RULES, rules === BUILTIN_RULES ? undefined : rules);
    const pictures = this.pictures.peek();
    if (!isShown) return this.editor.open(name, { files, ...(pictures && { pictures }) });
    this.editor.change(files);
    if (pictures && pictures !== this.opened.pictures) this.editor.addPictures(pictures);
  }
}

/** It skips the texts of a folder that are prose. */
function newGame(name: string, moves: Moves | undefined, files: Files): NamedRules {
  const texts = Object.keys(files).filter((path) => /^[^.].*\.txt$/i.test(path));
  const strays = texts.filter((path) => path.includes("/") && !isGrid(files[path]));
  const rules = withMoves(NEW_RULES, moves, texts.length > strays.length);
  const last = strays.map((path) => `skip "${path.slice(path.indexOf("/") + 1)}"`);
  return { name, rules: withHeaderLines(rules, parseDraft(rules), { last }), isNew: true };
}

function headOf({ key, head }: { readonly key: string; readonly head: string }): string {
  return `${key} ${head}`.trim();
}

/** Whether a line is for one property or tag. */
export function canIgnore(head: string): boolean {
  return head.startsWith("match ") && !/^match (layer|class|name|id|tileset)=/.test(head);
}
