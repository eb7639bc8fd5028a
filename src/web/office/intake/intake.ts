import { batch, computed, signal } from "@preact/signals";
import { orElse } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import { writeWord } from "../../../levels/formats/game/conditions.js";
import {
  matchHead,
  tileHead,
  withHeaderLines,
  withoutTile,
} from "../../../levels/formats/game/declare.js";
import { BUILTIN_RULES } from "../../../levels/formats/game/game-file.js";
import { levelsIn } from "../../../levels/formats/level/levels.js";
import { blanksIn } from "../../../levels/formats/things/blanks.js";
import type { Thing, Trait } from "../../../levels/formats/things/thing.js";
import { type Game, meaningWords } from "../../../levels/rules/game.js";
import { type Files, withText } from "../../formats/history.js";
import { RULES } from "../../formats/work.js";
import { sourcesIn } from "../level/folder.js";
import { nameOfRules, SHIPPED } from "../level/games.js";
import { gameOf } from "../level/level.js";
import type { Editor } from "../editing/editor.js";

export interface NamedRules {
  readonly name: string;
  readonly rules: string;
}

/** The choice for a property, a tag or the collision shapes, which do not matter. */
export const IGNORE = "ignore";

/** Something in the levels that needs a line of the rules. */
export interface Question {
  readonly sort: "tile" | "object" | "trait";
  /** A name, or a trait as `KEY=VALUE`. */
  readonly label: string;
  /** The line for a choice. Missing if rules cannot hold the name. */
  readonly lineFor?: (word: string) => string;
}

function aboutName(sort: Question["sort"], label: string): Question {
  const head = tileHead(label);
  return { sort, label, lineFor: head === undefined ? undefined : (word) => `${head}: ${word}` };
}

function aboutTrait(trait: Trait): Question {
  const head = matchHead(trait);
  const lineFor = (word: string): string =>
    word === IGNORE ? `ignore: ${writeWord(trait.name) ?? ""}` : `${head}: ${word}`;
  const canWrite = head !== undefined && writeWord(trait.name) !== undefined;
  return {
    sort: "trait",
    label: `${trait.key}=${trait.value}`,
    lineFor: canWrite ? lineFor : undefined,
  };
}

const TOP_DOWN = { name: "Top-down", rules: "version: 2\nmoves: top-down\n" };

interface Page {
  readonly editor: Editor;
  readonly intake: { value: unknown };
  earlyReferences: Files;
}

/** Levels that are being opened, and the user's choices of how to read them. */
export class Intake {
  readonly files;
  /** The games on offer. */
  readonly games;
  /** Undefined until the user has chosen. */
  readonly game;
  /** The word that the user chose for each question, by its label. */
  readonly meanings = signal<ReadonlyMap<string, string>>(new Map());

  private readonly base = computed(() => (this.game.value ?? TOP_DOWN).rules);
  /** In all the levels together. One that the user has answered stays, even if the game has a line for it. */
  readonly questions = computed(() => {
    const open = this.questionsIn(gameOf(this.base.value));
    const answered = this.questionsIn(gameOf(TOP_DOWN.rules)).filter(
      ({ label }) => this.meanings.value.has(label) && open.every((it) => it.label !== label),
    );
    return [...answered, ...open];
  });
  readonly undecided = computed(() =>
    this.questions.value.map(({ label }) => label).filter((it) => !this.meanings.value.has(it)),
  );
  readonly words = computed(() =>
    meaningWords(gameOf(this.base.value).kinds).filter((word) => word !== "scenery"),
  );

  /** The game's rules, with the choices declared in them. */
  readonly rules = computed(() => {
    const meanings = this.meanings.value;
    const linesFor = (traits: boolean): string[] =>
      this.questions.value.flatMap(({ sort, label, lineFor }) => {
        const word = meanings.get(label);
        return lineFor && word && (sort === "trait") === traits ? [lineFor(word)] : [];
      });
    const rest = [...meanings.keys()].reduce(withoutTile, this.base.value);
    return withHeaderLines(rest, gameOf(rest), { first: linesFor(false), last: linesFor(true) });
  });
  readonly result = computed(() => {
    const rules = this.rules.value;
    return withText(this.files.value, RULES, rules === BUILTIN_RULES ? undefined : rules);
  });
  readonly sources = computed(() => sourcesIn(this.files.value, gameOf(this.base.value)));

  constructor(
    readonly name: string,
    files: Files,
    given: readonly NamedRules[],
    private readonly page: Page,
    /** Whether the files are those on the page. */
    readonly isShown = false,
  ) {
    const { entry, rules, rulesFault } = page.editor;
    const name_ = `${nameOfRules(rules.peek())}, as in ${quote(entry.peek().name.peek())}`;
    const all = [
      ...given,
      TOP_DOWN,
      ...Object.entries(SHIPPED).map(([name, rules]) => ({ name, rules })),
      ...(rulesFault.peek() ? [] : [{ name: name_, rules: rules.peek() }]),
    ];
    this.files = signal(files);
    this.games = signal(
      all.filter((one, at) => all.findIndex((it) => it.rules === one.rules) === at),
    );
    this.game = signal(given.length === 1 ? given[0] : undefined);
  }

  static about(page: Page): Intake {
    const { entry, files, rules } = page.editor;
    const own = { name: nameOfRules(rules.peek()), rules: rules.peek() };
    return new Intake(entry.peek().name.peek(), files.peek(), [own], page, true);
  }

  /** Takes files that were missing. */
  add(references: Files, games: readonly NamedRules[]): void {
    batch(() => {
      this.files.value = { ...this.files.peek(), ...references };
      this.games.value = [...games, ...this.games.peek()];
      if (games.length > 0) this.choose(games[0]);
    });
  }

  /** Keeps the meanings that the new game has too. */
  choose(game: NamedRules | undefined): void {
    batch(() => {
      this.game.value = game;
      const kept = [...this.meanings.peek()].filter(([, word]) =>
        [...this.words.value, IGNORE].includes(word),
      );
      this.meanings.value = new Map(kept);
    });
  }

  /** No word takes a meaning away. */
  decide(names: readonly string[], word: string | undefined): void {
    const meanings = new Map(this.meanings.peek());
    for (const name of names) {
      if (word === undefined) meanings.delete(name);
      else meanings.set(name, word);
    }
    this.meanings.value = meanings;
  }

  /** Makes scenery of each tile and object that is undecided, and ignores each such trait. */
  dismissRest(): void {
    const rest = this.questions.peek().filter(({ label }) => !this.meanings.peek().has(label));
    const words = rest.map(
      ({ sort, label }) => [label, sort === "trait" ? IGNORE : "empty"] as const,
    );
    this.meanings.value = new Map([...this.meanings.peek(), ...words]);
  }

  accept(): void {
    batch(() => {
      if (this.isShown) this.page.editor.change(this.result.peek());
      else this.page.editor.open(this.name, { files: this.result.peek() });
      this.page.intake.value = undefined;
    });
    // Another project may have a tileset of the same name.
    this.page.earlyReferences = {};
  }

  private questionsIn(game: Game): Question[] {
    const thingsOf = ({ open, index }: (typeof sources)[number]): readonly Thing[] =>
      orElse([], () => levelsIn(open(this.files.value), { game })[index].things());
    const sources = sourcesIn(this.files.value, game);
    const { tiles, objects, traits } = blanksIn(sources.flatMap(thingsOf), game);
    return [
      ...tiles.map((name) => aboutName("tile", name)),
      ...objects.map((name) => aboutName("object", name)),
      ...traits.map(aboutTrait),
    ];
  }
}
