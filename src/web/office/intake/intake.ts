import { batch, computed, signal } from "@preact/signals";
import { InputError } from "../../../base/errors.js";
import { withClosedEdges, withHeaderLines } from "../../../office/formats/game/declare.js";
import { writeTileName } from "../../../office/formats/game/header.js";
import { ownKind } from "../../../office/formats/game/needs.js";
import type { UnknownNames } from "../../../office/formats/level/levels.js";
import { type Game, meaningNames, settingFor } from "../../../office/rules/game.js";
import { hasExit, type OfficeMap } from "../../../office/rules/map.js";
import type { TextFile } from "../../library/entry.js";
import type { NamedRules } from "../state/games.js";
import { type Level, type Reading, type Rules, rulesOf } from "../state/level.js";
import { type Read, type Source, sourcesIn } from "./sources.js";

/** A level as it reads with the choices made so far, or why it does not. */
export type Outcome = { readonly name: string } & (
  | { readonly level: Level & Read; readonly fault?: undefined }
  | { readonly level?: undefined; readonly fault: InputError }
);

/** A cell's kind is one byte, and a picture gives each undecided tile a kind of its own. */
const MOST_PICTURED_TILES = 200;

/** A name as rules write it. They refuse one that was damaged by a wrong encoding. */
export function declarable(name: string): string | undefined {
  return name.includes("\uFFFD") ? undefined : writeTileName(name);
}

/** Levels that are being opened, and the user's choices of how to read them. */
export class Intake {
  readonly references;
  /** The games on offer. */
  readonly games;
  readonly game;
  /** The word that the user chose for each name that the game does not know. */
  readonly meanings = signal<ReadonlyMap<string, string>>(new Map());
  readonly pad = signal(false);
  /** Whether the game's exit edges are closed, so that only a goal or the last coin ends a level. */
  readonly closed = signal(false);

  readonly sources = computed(() =>
    this.files.flatMap((file) => sourcesIn(file, this.references.value)),
  );
  /** In all the levels together. */
  readonly unknown = computed(() => this.unknownIn(this.game.value.game));
  /** Tiles need a meaning. An object without one is scenery. */
  readonly undecided = computed(() =>
    this.unknown.value.tiles.filter((name) => !this.meanings.value.has(name)),
  );
  readonly words = computed(() => [
    ...new Set([...meaningNames(this.game.value.game.kinds), "one-way"]),
  ]);

  /** The game's rules, with the choices declared in them. The command line reads the files the same under these. */
  readonly rules = computed((): Rules => {
    const { rules, game } = this.game.value;
    const { tiles, objects } = this.unknown.value;
    const lines = [...tiles, ...objects].flatMap((name) => {
      const [written, word] = [declarable(name), this.meanings.value.get(name)];
      return written && word ? [`tile ${written}: ${word}`] : [];
    });
    const declared = rulesOf(withHeaderLines(rules, game, lines));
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
      const kept = [...this.meanings.peek()].filter(([, word]) => this.words.value.includes(word));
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

  unknownIn(game: Game): UnknownNames {
    const all = this.sources.value.map((source) =>
      orElse(
        () => source.unknownNames(game, this.reading()),
        () => ({ tiles: [], objects: [] }),
      ),
    );
    const tiles = new Set(all.flatMap((names) => names.tiles));
    const objects = new Set(all.flatMap((names) => names.objects).filter((it) => !tiles.has(it)));
    return { tiles: [...tiles], objects: [...objects] };
  }

  outcomeOf({ name, read }: Source): Outcome {
    const rules = this.rules.value;
    return orElse<Outcome>(
      () => ({ name, level: { ...rules, ...read(rules.game, this.reading()) } }),
      (fault) => ({ name, fault }),
    );
  }

  /** A level to look at. Unknown tile N, while undecided, is of the kind N after the game's last. */
  sketchOf(source: Source): OfficeMap | undefined {
    const { game } = this.rules.value;
    const names = this.unknown.value.tiles;
    const extra = names.slice(0, MOST_PICTURED_TILES).map((name) => ownKind(name, "empty", "?"));
    const kindOf = (at: number): number => game.kinds.length + Math.min(at, extra.length - 1);
    const sketching: Game = {
      ...game,
      version: 2,
      kinds: [...game.kinds, ...extra],
      tiles: new Map([...names.map((name, at) => [name, kindOf(at)] as const), ...game.tiles]),
    };
    return orElse(
      () => source.read(sketching, { pad: true }).map,
      () => undefined,
    );
  }

  private reading(): Reading {
    return { pad: this.pad.value, chance: this.chance };
  }
}

function orElse<T>(read: () => T, otherwise: (fault: InputError) => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return otherwise(error);
    throw error;
  }
}
