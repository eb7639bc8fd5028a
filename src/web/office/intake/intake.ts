import { batch, computed, signal } from "@preact/signals";
import { attempt, InputError, orElse } from "../../../base/errors.js";
import { writeWord } from "../../../levels/formats/game/conditions.js";
import {
  matchHead,
  tileHead,
  withClosedEdges,
  withHeaderLines,
} from "../../../levels/formats/game/declare.js";
import { ownKind } from "../../../levels/formats/game/needs.js";
import { blanksIn } from "../../../levels/formats/things/blanks.js";
import type { Trait } from "../../../levels/formats/things/thing.js";
import { EMPTY } from "../../../levels/rules/cell-kinds.js";
import { type Game, meaningWords, settingFor } from "../../../levels/rules/game.js";
import { hasExit, type LevelMap } from "../../../levels/rules/map.js";
import type { TextFile } from "../../library/entry.js";
import type { NamedRules } from "../level/games.js";
import { type Level, type Reading, type Rules, rulesOf } from "../level/level.js";
import { type Read, type Source, sourcesIn } from "./sources.js";

/** A level as it reads with the choices made so far, or why it does not. */
export type Outcome = { readonly name: string } & (
  | { readonly level: Level & Read; readonly fault?: undefined }
  | { readonly level?: undefined; readonly fault: InputError }
);

/** A cell's kind is one byte, and a picture gives each undecided tile a kind of its own. */
const MOST_PICTURED_TILES = 200;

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

/** Levels that are being opened, and the user's choices of how to read them. */
export class Intake {
  readonly references;
  /** The games on offer. */
  readonly games;
  readonly game;
  /** The word that the user chose for each question, by its label. */
  readonly meanings = signal<ReadonlyMap<string, string>>(new Map());
  readonly pad = signal(false);
  /** Whether the game's exit edges are closed, so that only a goal or the last coin ends a level. */
  readonly closed = signal(false);

  readonly sources = computed(() =>
    this.files.flatMap((file) => sourcesIn(file, this.references.value)),
  );
  /** In all the levels together. */
  readonly questions = computed(() => this.questionsIn(this.game.value.game));
  readonly undecided = computed(() =>
    this.questions.value.map(({ label }) => label).filter((it) => !this.meanings.value.has(it)),
  );
  /** `scenery` is the same as `empty`, unless the game has a kind of that name. */
  readonly words = computed(() => {
    const { kinds } = this.game.value.game;
    return meaningWords(kinds).filter(
      (word) => word !== "scenery" || kinds.some((it) => it.name === word),
    );
  });

  /** The game's rules, with the choices declared in them. The command line reads the files the same under these. */
  readonly rules = computed((): Rules => {
    const { rules, game } = this.game.value;
    const linesFor = (traits: boolean): string[] =>
      this.questions.value.flatMap(({ sort, label, lineFor }) => {
        const word = this.meanings.value.get(label);
        return lineFor && word && (sort === "trait") === traits ? [lineFor(word)] : [];
      });
    const declared = rulesOf(
      withHeaderLines(rules, game, { first: linesFor(false), last: linesFor(true) }),
    );
    return this.closed.value ? rulesOf(withClosedEdges(declared.rules, declared.game)) : declared;
  });

  /** `chance` is P for a map of the puzzle that has none. */
  constructor(
    private readonly files: readonly TextFile[],
    references: readonly TextFile[],
    games: readonly NamedRules[],
    private readonly chance: number,
  ) {
    this.references = signal(references);
    this.games = signal(games);
    this.game = signal(games[0]);
  }

  /** Takes files that were missing. */
  add(references: readonly TextFile[], games: readonly NamedRules[]): void {
    const isReplaced = ({ name }: TextFile): boolean => references.some((it) => it.name === name);
    batch(() => {
      this.references.value = [
        ...this.references.peek().filter((it) => !isReplaced(it)),
        ...references,
      ];
      this.games.value = [...games, ...this.games.peek()];
      if (games.length > 0) this.choose(games[0]);
    });
  }

  /** Keeps the meanings that the new game has too. */
  choose(game: NamedRules): void {
    batch(() => {
      this.game.value = game;
      this.closed.value &&= hasExit(settingFor(game.game));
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

  questionsIn(game: Game): Question[] {
    const things = this.sources.value.flatMap((source) =>
      orElse([], () => source.things(game, this.reading())),
    );
    const { tiles, objects, traits } = blanksIn(things, game);
    return [
      ...tiles.map((name) => aboutName("tile", name)),
      ...objects.map((name) => aboutName("object", name)),
      ...traits.map(aboutTrait),
    ];
  }

  outcomeOf({ name, read }: Source): Outcome {
    const rules = this.rules.value;
    const level = attempt(() => ({ ...rules, ...read(rules.game, this.reading()) }));
    return level instanceof InputError ? { name, fault: level } : { name, level };
  }

  /** A level to look at. The tile of question N, while undecided, is of the kind N after the game's last. */
  sketchOf(source: Source): LevelMap | undefined {
    const { game } = this.rules.value;
    const named = this.questions.value.filter(({ sort }) => sort !== "trait");
    const names = named.filter(({ sort }) => sort === "tile").map(({ label }) => label);
    const extra = names.slice(0, MOST_PICTURED_TILES).map((name) => ownKind(name, "empty", "?"));
    const kindOf = (at: number): number =>
      at < names.length ? game.kinds.length + Math.min(at, extra.length - 1) : EMPTY;
    const sketching: Game = {
      ...game,
      isPuzzle: false,
      kinds: [...game.kinds, ...extra],
      tiles: new Map([
        ...named.map(({ label }, at) => [label, { line: 1, meaning: kindOf(at) }] as const),
        ...game.tiles,
      ]),
      ignored: [{ line: 1, pattern: "*" }],
    };
    return orElse(undefined, () => source.read(sketching, { pad: true }).map);
  }

  private reading(): Reading {
    return { pad: this.pad.value, chance: this.chance };
  }
}
