/** The one line that tells a student what to fix. */
import type { InputError } from "../base/errors.js";
import { counted } from "../base/text.js";
import { CAUSE_ADVICE, CAUSE_NAMES } from "../maze/judging/loss.js";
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
  "no-library": "Ask your teacher whether this library is allowed.",
};

interface FaultKind {
  /** These name no maze and quote no agent, so they can be said of a secret maze. */
  readonly words: string;
  readonly advice: string;
}

/** By the first line of a broken game's message. */
const FAULTS: readonly (readonly [RegExp, string, string])[] = [
  [/\(--memory-limit\)/, "passed the memory limit (--memory-limit)", "Use less memory."],
  [
    /\(--total-time\)/,
    "was too slow for the total time (--total-time)",
    "Make it faster: the time ran out before all mazes were played.",
  ],
  [
    /\(--start-time\)/,
    "gave no reply within the start time (--start-time)",
    "Flush standard output after every reply, and start up sooner.",
  ],
  [
    /\(--move-time\)/,
    "gave no reply within the move time (--move-time)",
    "Reply to every sight line in time: look for a long or endless loop.",
  ],
  [
    /the agent (exited|crashed|closed|could not be started)/,
    "exited or crashed",
    "Keep it running until its input ends: its standard error may say why it stopped.",
  ],
  [
    /^/,
    "wrote something other than one reply",
    "Write one reply to each sight line and nothing else: run getaway check-agent.",
  ],
];

export function kindOfFault(fault: string): FaultKind {
  const [[, words, advice]] = FAULTS.filter(([pattern]) => pattern.test(fault.split("\n")[0]));
  return { words: `the agent ${words}`, advice };
}

export function adviceOnRefusal({ code }: InputError): string {
  return BEFORE_PLAYING[code] ?? "Hand it in again.";
}

/** `gradedFault` broke a graded game, and `original` is what the agent is a copy of. */
export function adviceOnGames(
  practice: Performance,
  gradedFault: string | undefined,
  original: string | undefined,
): string {
  if (original !== undefined)
    return `Write an agent of your own: this one plays as ${original} does.`;
  const fault = gradedFault ?? practice.fault;
  if (fault !== undefined) return kindOfFault(fault).advice;
  const commonest = practice.losses.sorted().at(0);
  if (!commonest) return "";
  const { cause, count } = commonest;
  return `${CAUSE_ADVICE[cause]} (${counted(count, "practice game")} lost: ${CAUSE_NAMES[cause]}.)`;
}
