import { counted, printable } from "../../base/text.js";
import { choiceCommands, mazeCommand } from "../../maze/formats/setup.js";
import type { Run } from "../../maze/judging/run.js";
import {
  comparePairs,
  type Comparison,
  type Difference,
  FEWEST_PAIRS,
  NO_GAMES,
  signOf,
  type Totals,
  withGame,
} from "../../maze/judging/statistics.js";
import type { Result } from "../../maze/rules/result.js";
import { parametersFor } from "../../maze/rules/sets.js";
import { splitCommand } from "../../agents/agent-lookup.js";
import { defineCommand, EXIT } from "../program.js";
import { note, print, printJson } from "../terminal.js";
import { agentFrom, runFrom, type RunOptions, withRunOptions } from "./options.js";
import { runGames } from "./run-games.js";

const SIDES = ["A", "B"] as const;
const MAZES_SHOWN = 20;

export const command = withRunOptions(
  defineCommand(
    "compare",
    "Play two agents on the same mazes, and say whether they really differ.",
    'getaway compare --mazes 500 "escape2" "escape2 --plain"',
  )
    .argument("<AGENT-A>", "a command, with its arguments, as one word")
    .argument("<AGENT-B>", "the other agent, given in the same way"),
).action(compare);

async function compare(first: string, second: string, options: RunOptions): Promise<void> {
  const run = runFrom(options);
  const agents = [
    await agentFrom(splitCommand(first), options),
    await agentFrom(splitCommand(second), options),
  ];
  const sides: Result[][] = [[], []];
  for (const [side, agent] of agents.entries()) {
    const onGame = (_: number, game: Result): unknown => sides[side].push(game);
    if (await runGames(agent, options, { run, label: SIDES[side], onGame })) continue;
    note(`Nothing can be compared until agent ${SIDES[side]} works; try getaway check-agent.`);
    process.exitCode = EXIT.checkFailed;
    return;
  }

  const [a, b] = sides;
  const comparison = comparePairs(a.map((game, index) => [game, b[index]]));
  const totals = sides.map((games) => games.reduce(withGame, NO_GAMES));
  const only = [escapedOnlyBy(a, b, run), escapedOnlyBy(b, a, run)];
  if (totals.some(({ broken }) => broken > 0)) process.exitCode = EXIT.checkFailed;
  if (options.json) {
    const sides = { a: totals[0], b: totals[1], onlyA: only[0], onlyB: only[1] };
    return printJson({ version: 1, ...comparison, ...sides });
  }
  [first, second].forEach((name, side) => printSide(SIDES[side], name, totals[side]));
  printComparison(comparison);
  only.forEach((mazes, side) => printMazes(SIDES[side], mazes, run));
}

function escapedOnlyBy(these: Result[], those: Result[], { set, seed }: Run): string[] {
  return these.flatMap(({ outcome }, index) =>
    outcome === "escaped" && those[index].outcome !== "escaped"
      ? [mazeCommand(parametersFor(set, seed + index))]
      : [],
  );
}

function printSide(side: string, name: string, { escaped, mazes, moves }: Totals): void {
  print(`${side}: ${printable(name)}: escaped ${escaped} of ${mazes}, ${counted(moves, "move")}`);
}

function printComparison({ escapes, moves, bothEscaped }: Comparison): void {
  const both = `the ${counted(bothEscaped, "maze")} that both escaped`;
  print("\nA minus B, with 95% intervals:");
  print(`  escapes  ${describeDifference(escapes, 100)} per 100 mazes`);
  if (moves) print(`  moves    ${describeDifference(moves, 1)} per maze, over ${both}`);
  else print(`  moves    not compared: that takes ${FEWEST_PAIRS} mazes that both escaped`);

  const findings = [
    signOf(escapes) && `${signOf(escapes) > 0 ? "A" : "B"} escapes more often`,
    signOf(moves) && `${signOf(moves) < 0 ? "A" : "B"} escapes in fewer moves`,
  ].filter(Boolean);
  const same = "No difference was found: these mazes cannot tell the agents apart.";
  print(`\n${findings.length > 0 ? `The agents differ: ${findings.join(", and ")}.` : same}`);
}

function describeDifference({ mean, low, high }: Difference, scale: number): string {
  const signed = (value: number): string => `${value > 0 ? "+" : ""}${(value * scale).toFixed(1)}`;
  return `${signed(mean)} (${signed(low)} to ${signed(high)})`;
}

function printMazes(side: string, mazes: readonly string[], { monsters, layout }: Run): void {
  if (mazes.length === 0) return;
  print(`\nOnly ${side} escaped ${counted(mazes.length, "maze")}:`);
  for (const line of choiceCommands({ style: monsters, layout })) print(`  ${line}`);
  for (const maze of mazes.slice(0, MAZES_SHOWN)) print(`  ${maze}`);
  if (mazes.length > MAZES_SHOWN)
    print(`  and ${mazes.length - MAZES_SHOWN} more (--json lists all)`);
}
