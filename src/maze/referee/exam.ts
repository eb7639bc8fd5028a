/** The protocol exam: small mazes that show every form of sight line, whatever the agent does. */
import { mazeOf } from "../formats/setup.js";
import type { Channel } from "./channel.js";
import { Match } from "./match.js";

export interface Question {
  readonly topic: string;
  /** Lines to send before the maze begins, and after its first move. */
  readonly before?: readonly string[];
  readonly during?: readonly string[];
  /** The lines of a maze file. */
  readonly maze: readonly string[];
}

const MOVES = 12;

/** These are real games, so an agent that keeps a map never gets contradictory sight lines. */
export const QUESTIONS: readonly Question[] = [
  { topic: "walls and corridors (W, #E)", maze: ["X****", "*   *", "****Y"] },
  { topic: "a second maze (- and m lines)", maze: ["flask: 12", "refill: 5", "Y**", "* *", "**X"] },
  { topic: "the exit on the next square (#X)", maze: ["X", "Y"] },
  { topic: "the exit, farther off", maze: ["X**Y"] },
  { topic: "monsters, near and far (#M)", maze: ["flask: 4", "MY***M", " *", " *X"] },
  {
    topic: "jugs beside you and underfoot (#J, #F)",
    maze: ["refill: 5", " 9", "1Y1", " 1", " *X"],
  },
  {
    topic: "jugs before an end, the exit and a monster (#J)",
    maze: ["   *", "   3", "X*5Y*2*M"],
  },
  {
    topic: "numbers of two digits",
    maze: [`Y${"*".repeat(40)}7${"*".repeat(37)}X`, ...Array<string>(38).fill("*"), "M"],
  },
  {
    topic: "p lines, and - lines with any text",
    before: ["p", "p 3 0.5 depth=N", "-", "- 2EWW1E"],
    during: ["p1"],
    maze: ["Y***", "*  *", "***X"],
  },
];

/** Gives the fault, if the agent shows one. */
export async function askQuestion(
  question: Question,
  channel: Channel,
): Promise<string | undefined> {
  question.before?.forEach((line) => channel.tell(line));
  const match = new Match(mazeOf({ maze: question.maze.join("\n") }), channel);
  await match.playTo(1);
  question.during?.forEach((line) => channel.tell(line));
  return (await match.playTo(MOVES)).fault;
}
