/** How the ICPC problem package format calls validators, and how they answer. */
import { messageOf } from "../base/errors.js";
import { readInput } from "./streams.js";

const ACCEPTED = 42;
const REJECTED = 43;
/** Any other code tells the contest's staff that the validator itself failed. */
const JUDGE_ERROR = 1;

export interface Judgement {
  readonly accepted: boolean;
  readonly message: string;
}

function exitWith(work: Promise<number>, codeForError: number): void {
  work.then(
    (code) => process.exit(code),
    (error: unknown) => {
      console.error(messageOf(error));
      process.exit(codeForError);
    },
  );
}

/** An input is valid if parsing it and printing it again gives exactly the same text. */
export function validateInput(rewrite: (text: string) => string): void {
  const check = (text: string): number => {
    if (rewrite(text) === text) return ACCEPTED;
    throw new Error("the input can be read, but is not in the exact format (spaces, line ends)");
  };
  exitWith(readInput().then(check), REJECTED);
}

type Judge = (input: string, answer: string) => Promise<Judgement>;

/** `judge` gets the texts of the input and answer files. The submission is on standard input. */
export function validateOutput(judge: Judge): void {
  exitWith(judgeOutput(judge), JUDGE_ERROR);
}

async function judgeOutput(judge: Judge): Promise<number> {
  const [input, answer, feedback] = process.argv.slice(2);
  if (feedback === undefined) throw new Error("usage: run input answer feedback_dir");
  const { readFileSync, writeFileSync } = await import("node:fs");
  const { accepted, message } = await judge(
    readFileSync(input, "utf8"),
    readFileSync(answer, "utf8"),
  );
  writeFileSync(`${feedback}/judgemessage.txt`, `${message}\n`);
  return accepted ? ACCEPTED : REJECTED;
}
