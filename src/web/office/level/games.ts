/** The games that ship with the package. */
import dungeon from "../../../../examples/dungeon/getaway.rules?raw";
import digger from "../../../../examples/games/digger.rules?raw";
import jumper from "../../../../examples/games/jumper.rules?raw";
import platformer from "../../../../examples/games/platformer.rules?raw";
import { BUILTIN_RULES } from "../../../levels/formats/game/game-file.js";

export const SHIPPED = {
  Office: BUILTIN_RULES,
  Platformer: platformer,
  Jumper: jumper,
  Digger: digger,
  Dungeon: dungeon,
};

export type GameName = keyof typeof SHIPPED;

export const GAME_NAMES = Object.keys(SHIPPED) as readonly GameName[];

/** The shipped game that differs from these rules at most in its tiles, its sliders, and whether softlocks fail. */
export function shippedAs(rules: string): GameName | undefined {
  const moves = (text: string): string =>
    text
      .replace(
        /^(tile |match |ignore:|softlocks:|gravity:|run:|jump: \d+ *($|\/)|(start|goal) in ).*\n/gm,
        "",
      )
      .trim();
  if (moves(rules) === "version: 2\nactions: office") return "Office";
  return GAME_NAMES.find((name) => moves(SHIPPED[name]) === moves(rules));
}

export function nameOfRules(rules: string): string {
  const game = shippedAs(rules);
  if (game === undefined) return "Custom rules";
  return rules === SHIPPED[game] ? game : `${game}, changed`;
}
