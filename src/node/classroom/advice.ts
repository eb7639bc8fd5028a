/** The one line that tells a student what to fix. */
import type { InputError } from "../../base/errors.js";
import { counted } from "../../base/text.js";
import { CAUSE_ADVICE, CAUSE_NAMES } from "../../maze/judging/loss.js";
import type { Performance } from "./performance.js";

/** By the code of the error that kept the work from running. */
const BEFORE_PLAYING: Readonly<Record<string, string | undefined>> = {
  "no-program": "Hand in your source code: Python, C, C++, Java, JavaScript or TypeScript.",
  ambiguous: "Call your program's main file agent, with its ending, or add a run file.",
  foreign: "Hand in the source code, not the compiled program.",
  archive: "Make a new zip of your folder alone.",
  "too-large": "Leave out data, libraries and build products that your agent does not need.",
  build: "Mend the first error in the build log.",
  "no-tool": "Ask your teacher whether this language is supported.",
};

/** By the first line of a broken game's message. */
const AFTER_BREAKING: readonly (readonly [RegExp, string])[] = [
  [
    /exited with code 127/,
    "It starts a program that the grading machine does not have: hand in all that it needs.",
  ],
  [/\(--memory-limit\)/, "Use less memory."],
  [/\(--total-time\)/, "Make it faster: the time ran out before all mazes were played."],
  [/\(--start-time\)/, "Flush standard output after every reply, and start up sooner."],
  [/\(--move-time\)/, "Reply to every sight line in time: look for a long or endless loop."],
  [
    /the agent (exited|crashed)/,
    "Keep it running until its input ends: its standard error may say why it stopped.",
  ],
];

export function adviceOnRefusal({ code }: InputError): string {
  return BEFORE_PLAYING[code] ?? "Hand it in again.";
}

export function adviceOnGames({ fault, losses }: Performance, sameAs: readonly string[]): string {
  if (sameAs.length > 0)
    return `Write an agent of your own: this one makes the moves of ${sameAs[0]}.`;
  if (fault !== undefined) {
    const found = AFTER_BREAKING.find(([pattern]) => pattern.test(fault.split("\n")[0]));
    return (
      found?.[1] ?? "Write one reply to each sight line and nothing else: run getaway check-agent."
    );
  }
  const commonest = losses.sorted().at(0);
  if (!commonest) return "";
  const { cause, count } = commonest;
  return `${CAUSE_ADVICE[cause]} (${counted(count, "game")} lost: ${CAUSE_NAMES[cause]}.)`;
}
