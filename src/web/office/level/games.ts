/** The games that ship with the package. */
import digger from "../../../../examples/games/digger.rules?raw";
import platformer from "../../../../examples/games/platformer.rules?raw";
import { BUILTIN_RULES } from "../../../levels/formats/game/game-file.js";
import { type Rules, rulesOf } from "./level.js";

export interface NamedRules extends Rules {
  readonly name: string;
}

const TEXTS = { Office: BUILTIN_RULES, Platformer: platformer, Digger: digger };

export type GameName = keyof typeof TEXTS;

export const GAME_NAMES = Object.keys(TEXTS) as readonly GameName[];

export function shippedGame(name: GameName): NamedRules {
  return { name, ...rulesOf(TEXTS[name]) };
}

export function shippedGames(): NamedRules[] {
  return GAME_NAMES.map(shippedGame);
}

/** The shipped game that differs from these rules at most in its tiles, and in whether softlocks fail. */
export function gameOf(rules: string): GameName | undefined {
  const moves = (text: string): string =>
    text.replace(/^(tile |match |ignore:|softlocks:).*\n/gm, "").trim();
  if (moves(rules) === "version: 2\nactions: office") return "Office";
  return GAME_NAMES.find((name) => moves(TEXTS[name]) === moves(rules));
}

export function nameOfRules(rules: string): string {
  const game = gameOf(rules);
  if (game === undefined) return "Custom rules";
  return rules === TEXTS[game] ? game : `${game} + tiles`;
}
