/** Builds and judges one submission after another. */
import type { InputError } from "../../base/errors.js";
import type { Grade } from "../../maze/formats/grades.js";
import type { Judging } from "../../maze/judging/judge.js";
import type { Run } from "../../maze/judging/run.js";
import type { AgentCommand } from "../process/agent-lookup.js";
import { adviceOnGames, adviceOnRefusal } from "./advice.js";
import { type HandIn, prepare, type PrepareOptions } from "./hand-in.js";
import { Performance } from "./performance.js";
import { References } from "./references.js";

/** Plays the run with an agent, and says whether it got through. */
export type PlayRun = (
  agent: AgentCommand,
  onGame: Judging["onGame"],
  hearError: (line: string) => void,
) => Promise<boolean>;

/** A grade, and what a student's feedback needs besides. */
export interface Graded {
  readonly grade: Grade;
  readonly performance: Performance;
  /** The commands that built and started it. */
  readonly commands?: string;
  readonly buildLog: string;
  /** Why it never played, if so. */
  readonly refusal?: InputError;
}

export class Grader {
  private readonly references: References;

  constructor(
    private readonly run: Run,
    private readonly options: PrepareOptions,
  ) {
    this.references = new References(run);
  }

  async grade(handIn: HandIn, play: PlayRun): Promise<Graded> {
    const { filesHash } = handIn;
    const performance = new Performance(this.run);
    const refused = (error: InputError): Grade => ({
      totals: performance.totals,
      finished: false,
      problem: error.message,
      advice: adviceOnRefusal(error),
      movesHash: "",
      sameAs: [],
      filesHash,
    });
    const prepared = await prepare(handIn, this.options);
    const { commands, buildLog } = prepared;
    const graded = (grade: Grade): Graded => ({ grade, performance, commands, buildLog });
    if ("error" in prepared) return { ...graded(refused(prepared.error)), refusal: prepared.error };
    try {
      const finished = await play(
        prepared.agent,
        (seed, game) => performance.add(seed, game),
        (line) => performance.hearError(line),
      );
      const sameAs = await this.references.matching(performance.firstGames);
      return graded({
        totals: performance.totals,
        finished,
        problem: summaryOf(performance.fault),
        advice: adviceOnGames(performance, sameAs),
        movesHash: performance.movesHash(),
        sameAs,
        filesHash,
      });
    } finally {
      prepared.remove();
    }
  }

  close(): Promise<void> {
    return this.references.close();
  }
}

/** A fault's first line, and the error that the agent wrote. */
function summaryOf(fault = ""): string {
  const [first, heading, ...rest] = fault.split("\n");
  if (!heading?.includes("standard error")) return first;
  const error = rest.findLast((line) => /error|exception/i.test(line)) ?? rest.at(-1) ?? "";
  return `${first}: ${error.trim()}`;
}
