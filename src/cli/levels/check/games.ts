/** The games of one run of `getaway check`: that of `--rules`, or else of each level's `getaway.rules`. */
import { dirname, resolve } from "node:path";
import { fromSource, misuse } from "../../../base/errors.js";
import { sourceName } from "../../../system/files/errors.js";
import { readParsed } from "../../../system/files/read.js";
import { type RulesFile, statsOf } from "../files/level-folders.js";
import { parseGame, puzzleGame } from "../../../levels/formats/game/game-file.js";
import { IdleLines } from "../../../levels/formats/things/idle-lines.js";
import { checkRequired, without } from "../../../levels/midgame.js";
import type { Action } from "../../../levels/rules/action.js";
import { rulesAtOrAbove } from "../files/rules-file.js";

export interface GameFlags {
  readonly rules?: string;
  readonly forbid?: readonly string[];
  readonly require?: readonly string[];
  readonly margin?: number;
}

export interface CheckedGame extends RulesFile {
  /** Without those that are forbidden. */
  readonly actions: readonly Action[];
  readonly idleLines: IdleLines;
}

export class Games {
  private readonly files = new Map<string | undefined, RulesFile>();
  private readonly checked = new Map<RulesFile, CheckedGame>();

  constructor(private readonly flags: GameFlags) {}

  readonly rulesIn = (folder: string): RulesFile => {
    const path = this.flags.rules ?? rulesAtOrAbove(resolve(folder));
    const rules = this.files.get(path) ?? {
      path,
      game: path === undefined ? puzzleGame() : readParsed(path, parseGame),
    };
    this.files.set(path, rules);
    return rules;
  };

  /** Throws if `--forbid` or `--require` names an action that the level's game lacks. */
  of(levelPath: string): CheckedGame {
    const rules = this.rulesIn(statsOf(levelPath)?.isDirectory() ? levelPath : dirname(levelPath));
    const known = this.checked.get(rules);
    if (known) return known;
    const { forbid = [], require = [] } = this.flags;
    const actions = fromSource("--forbid", () => without(rules.game.actions, forbid));
    if (this.flags.margin && !rules.game.physics)
      misuse('--margin is for a game that says "moves: platformer"');
    const forbidden = rules.game.actions.filter((action) => !actions.includes(action));
    fromSource("--require", () => checkRequired({ actions, forbidden }, require));
    const checked = { ...rules, actions, idleLines: new IdleLines(rules.game) };
    this.checked.set(rules, checked);
    return checked;
  }

  /** On the lines that did nothing in the levels read so far. */
  notes(): string[] {
    return [...this.checked.values()].flatMap(({ path = "", idleLines }) =>
      idleLines.notes().map((text) => `${sourceName(path)}: ${text}`),
    );
  }
}
