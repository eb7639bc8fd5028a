/**
 * Changes to a level, as changes to its files. A level of text gets other characters. An editor's file is
 * never changed: its start and goals go into the rules, and anything else is a stroke on top.
 */
import { InputError, misuse } from "../../../base/errors.js";
import { withHeaderLines } from "../../../levels/formats/game/declare.js";
import { cellCount, longest, MOST_CELLS, tooManyCells } from "../../../levels/formats/map-rows.js";
import { isDeclared, symbolsOf } from "../../../levels/formats/level/text-level.js";
import { declaredSymbols, puzzleSymbols } from "../../../levels/formats/things/meaning.js";
import { fitsPathEnd } from "../../../levels/formats/things/patterns.js";
import type { Game, Placed } from "../../../levels/rules/game.js";
import {
  isInside,
  type LevelMap,
  type Point,
  roomAt,
  settingOf,
} from "../../../levels/rules/map.js";
import { type Files, withText } from "../../formats/history.js";
import { pathBeside, RULES, type Stroke, strokesOf, withStrokes } from "../../formats/work.js";
import { clamp } from "../../state/numbers.js";
import { gameOf, type Level, readLevel, rulesIn } from "../level/level.js";
import { Sheet } from "../level/sheet.js";
import { meaningIn, wordsFor } from "../level/strokes.js";

/** The characters to try first for a meaning that has none, by its first word. */
const USUAL: Partial<Record<string, string>> = {
  start: "@",
  goal: "G",
  coin: "*",
  deadly: "^",
  item: "kjq",
  door: "DE",
  lock: "LM",
  switch: "ST",
  link: "UVW",
};
const SPARE = "$&+~ABCFHIJKNPQRXYZabcdefghilmnprstuvwxyz";
const FIRST_OTHER_SYMBOL = 0xc0;

export function heroHeight(map: LevelMap): number {
  return settingOf(map).posture === "standing" ? 2 : 1;
}

export function isEscapee(map: LevelMap, { x, y }: Point, feet = map.start): boolean {
  return x === feet.x && y <= feet.y && y > feet.y - heroHeight(map);
}

/** The changes of one edit, collected. */
class Draft {
  private files: Files;
  private game: Game;
  strokes: readonly Stroke[];
  private readonly sheets = new Map<string, Sheet>();

  constructor(private readonly level: Level) {
    ({ files: this.files, game: this.game } = level);
    this.strokes = strokesOf(level.files, level.source.name);
  }

  done(): Files {
    let files = withStrokes(this.files, this.level.source.name, this.strokes);
    for (const [path, { text }] of this.sheets) files = withText(files, path, text);
    return files;
  }

  sheetOf(room: string): Sheet | undefined {
    const { source, files, game } = this.level;
    const path = source.texts.get(room);
    if (path === undefined) return undefined;
    const sheet = this.sheets.get(path) ?? new Sheet(files[path], game);
    return this.sheets.set(path, sheet).get(path);
  }

  /** Makes a cell this one thing, and nothing else. */
  paint(point: Point, words: string): void {
    const [room, at] = this.inRoom(point);
    const sheet = this.sheetOf(room);
    this.strokes = this.strokes.filter(([name, x, y]) => name !== room || x !== at.x || y !== at.y);
    this.dropPlaces("goal", ({ x, y }) => x === at.x && y === at.y);
    const meaning = meaningIn(this.game, words) ?? misuse("give it a name first");
    if (sheet) {
      // A tile that is only scenery keeps its character.
      if (this.wordsOf(sheet.at(at)) !== words) sheet.put(at, this.symbolFor(words));
    } else if (words === "goal") this.place("goal", point);
    else {
      // Only a game that declares a fixture has the actions to use it.
      if (typeof meaning === "object") this.symbolFor(words);
      const layers = typeof meaning === "number" ? [words] : ["empty", words];
      this.strokes = [...this.strokes, ...layers.map((it): Stroke => [room, at.x, at.y, it])];
    }
  }

  moveStart(feet: Point): void {
    const { source, map } = this.level;
    const [room, at] = this.inRoom(feet);
    const sheet = this.sheetOf(room);
    const isPlaced = this.dropPlaces("start", () => true);
    this.strokes = this.strokes.filter(([, , , words]) => words !== "start");
    const isHero = (symbol: string): boolean =>
      this.wordsOf(symbol) === "start" || (symbol === "o" && !isDeclared(this.game, symbol));
    for (const each of [...source.texts.keys()].flatMap((name) => this.sheetOf(name) ?? [])) {
      for (const symbol of [...new Set(each.rows.join(""))].filter(isHero))
        each.rows = each.rows.map((row) => row.replaceAll(symbol, () => this.symbolFor("empty")));
    }
    if (!sheet) return this.place("start", feet);
    const head = heroHeight(map) === 2 && at.y > 0 ? { ...at, y: at.y - 1 } : undefined;
    if (head) this.paint({ ...feet, y: feet.y - 1 }, "empty");
    this.paint(feet, "empty");
    if (isPlaced) return this.place("start", feet);
    const isFigure =
      !this.findSymbol("start") && !["o", "|"].some((it) => isDeclared(this.game, it));
    if (head && isFigure) sheet.put(head, "o");
    sheet.put(at, head && isFigure ? "|" : this.symbolFor("start"));
  }

  /** The character that means this, which is declared if there is none. */
  symbolFor(words: string): string {
    const known = this.findSymbol(words);
    if (known !== undefined) return known;
    const texts = [...this.level.source.texts.values()].map((path) => this.files[path]);
    const isFree = (it: string): boolean =>
      !this.game.tiles.has(it) && texts.every((text) => !text.includes(it));
    let symbol = [...(USUAL[words.split(" ")[0]] ?? ""), ...SPARE].find(isFree);
    for (let code = FIRST_OTHER_SYMBOL; symbol === undefined; code++)
      symbol = [String.fromCodePoint(code)].find(isFree);
    this.addLine(`tile ${symbol}: ${words}`);
    if (this.wordsOf(symbol) !== words) misuse("rules cannot hold that name");
    return symbol;
  }

  /** A game's own tiles come first, unless they are digits, which could make a row look like P. */
  private findSymbol(words: string): string | undefined {
    const own = [...declaredSymbols(this.game).keys()];
    const inherited = [...puzzleSymbols(this.game).keys()].filter((it) => !"o|".includes(it));
    return [...own.filter((it) => !/\d/.test(it)), ...inherited, ...own].find(
      (symbol) => this.wordsOf(symbol) === words,
    );
  }

  private wordsOf(symbol: string | undefined): string | undefined {
    const meaning = symbol === undefined ? undefined : symbolsOf(this.game)(symbol);
    return meaning === undefined ? undefined : wordsFor(this.game, meaning);
  }

  private inRoom({ x, y }: Point): [room: string, point: Point] {
    const room = roomAt(this.level.map, { x, y }) ?? { name: "", x: 0, y: 0 };
    return [room.name, { x: x - room.x, y: y - room.y }];
  }

  private place(mark: Placed["mark"], point: Point): void {
    const [room, { x, y }] = this.inRoom(point);
    this.addLine(`${mark} in "${room || this.level.source.pattern}": ${x + 1},${y + 1}`);
  }

  /** Removes the lines that give this level such a mark, and no other level. Returns whether any gives it one. */
  private dropPlaces(mark: Placed["mark"], isAt: (point: Point) => boolean): boolean {
    const { places } = this.game;
    const own = places.filter(
      ({ pattern, ...it }) =>
        it.mark === mark &&
        isAt(it.point) &&
        this.level.source.paths.some((path) => fitsPathEnd(pattern, path)),
    );
    const lines = own
      .filter((it) => !it.pattern.includes("*"))
      .map(({ line }) => line)
      .filter((line) => places.every((it) => it.line !== line || own.includes(it)));
    const kept = (text: string): string[] =>
      text.split("\n").filter((_, at) => !lines.includes(at + 1));
    if (lines.length > 0) this.setRules(kept(rulesIn(this.files)).join("\n"));
    return own.length > 0;
  }

  private addLine(line: string): void {
    this.setRules(withHeaderLines(rulesIn(this.files), this.game, { last: [line] }));
  }

  private setRules(text: string): void {
    this.game = gameOf(text);
    this.files = withText(this.files, RULES, text);
  }
}

/** Paints the line between two cells, since a quick pointer skips some. */
export function painted(level: Level, from: Point, to: Point, words: string): Files {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  const draft = new Draft(level);
  for (let step = 0; step <= steps; step++) {
    const along = (side: keyof Point): number =>
      Math.round(from[side] + ((to[side] - from[side]) * step) / Math.max(steps, 1));
    const point = { x: along("x"), y: along("y") };
    if (isInside(level.map, point) && !isEscapee(level.map, point)) draft.paint(point, words);
  }
  return draft.done();
}

/** Stands the escapee as near to a cell as the map allows. */
export function withStart(level: Level, { x, y }: Point): Files {
  const { map } = level;
  const feet = { x: clamp(x, 0, map.width - 1), y: clamp(y, heroHeight(map) - 1, map.height - 1) };
  const isThere = feet.x === map.start.x && feet.y === map.start.y && !level.fault;
  if (isThere || !isInside(map, feet)) return level.files;
  const draft = new Draft(level);
  draft.moveStart(feet);
  return draft.done();
}

export function withChance(level: Level, chance: number): Files {
  const draft = new Draft(level);
  const sheet = draft.sheetOf("");
  sheet?.setChance(chance);
  const path = pathBeside(level.source.name, "chance");
  return sheet ? draft.done() : withText(level.files, path, String(chance));
}

/** Fills short rows with empty cells. */
export function padded(level: Level): Files {
  const draft = new Draft(level);
  for (const sheet of [...level.source.texts.keys()].flatMap((it) => draft.sheetOf(it) ?? [])) {
    const width = longest(sheet.rows);
    sheet.rows = sheet.rows.map(
      (it) => it + draft.symbolFor("empty").repeat(width - cellCount(it)),
    );
  }
  return draft.done();
}

/** Grows or crops a level of text at the right and the top, so that the ground floor stays where it is. */
export function resized(level: Level, width: number, height: number): Files {
  const { map, source } = level;
  const tall = heroHeight(map);
  if (!Number.isInteger(width) || !Number.isInteger(height) || width < 1 || height < tall) {
    const message = `a map is at least 1 cell wide and ${tall} high, in whole cells`;
    throw new InputError("bad-size", message);
  }
  if (width * height > MOST_CELLS) throw tooManyCells();
  const draft = new Draft(level);
  const sheet = draft.sheetOf("") ?? misuse("only a level of text has a size to change");
  const [blank, lowered, { rows }] = [draft.symbolFor("empty"), height - map.height, sheet];
  sheet.rows = Array.from({ length: height }, (_, y) => {
    const kept = [...(rows[y - lowered] ?? "")].slice(0, width);
    return kept.join("") + blank.repeat(width - kept.length);
  });
  draft.strokes = draft.strokes
    .map(([room, x, y, words]): Stroke => [room, x, y + lowered, words])
    .filter(([, x, y]) => x < width && y >= 0);
  const sized = readLevel(draft.done(), source);
  if (!isInside(map, map.start)) return sized.files;
  return withStart(sized, { x: map.start.x, y: map.start.y + lowered });
}
