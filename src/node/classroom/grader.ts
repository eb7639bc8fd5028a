/** Builds and judges one submission after another. */
import { InputError } from "../../base/errors.js";
import type { Grade } from "../../maze/formats/grades.js";
import type { Judging } from "../../maze/judging/judge.js";
import type { Run } from "../../maze/judging/run.js";
import { Build } from "../launch/build.js";
import type { Confinement } from "../launch/confinement.js";
import { describeRecipe } from "../launch/recipe/recipe.js";
import { Workspace } from "../launch/workspace.js";
import type { AgentCommand } from "../process/agent-lookup.js";
import { adviceOnGames, adviceOnRefusal } from "./advice.js";
import type { HandIn } from "./hand-in.js";
import { Performance } from "./performance.js";
import { References } from "./references.js";
import type { Submission } from "./submissions.js";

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
    private readonly options: Confinement,
  ) {
    this.references = new References(run);
  }

  async grade(
    submission: Submission,
    { recipe, filesHash }: HandIn,
    play: PlayRun,
  ): Promise<Graded> {
    const performance = new Performance(this.run);
    const refused = (error: InputError): Grade => ({
      totals: performance.totals,
      finished: false,
      ...describeRefusal(error, submission),
      movesHash: "",
      sameAs: [],
      filesHash,
    });
    if (recipe instanceof InputError)
      return { grade: refused(recipe), performance, buildLog: "", refusal: recipe };

    const workspace = new Workspace(this.options);
    const build = new Build(workspace, this.options);
    const graded = (grade: Grade): Graded => ({
      grade,
      performance,
      commands: describeRecipe(recipe),
      buildLog: build.log,
    });
    try {
      const program = await build.follow(recipe).catch((error: unknown) => {
        if (error instanceof InputError) return error;
        throw error;
      });
      if (program instanceof InputError) return { ...graded(refused(program)), refusal: program };
      const finished = await play(
        { ...program, words: [submission.key], bundled: false },
        (seed, game) => performance.add(seed, game),
        (line) => performance.hearError(line),
      );
      const sameAs = await this.references.matching(performance.firstGames);
      return graded({
        totals: performance.totals,
        finished,
        problem: summaryOf(performance.fault, recipe.ready),
        advice: adviceOnGames(performance, sameAs),
        movesHash: performance.movesHash(),
        sameAs,
        filesHash,
      });
    } finally {
      workspace.remove();
    }
  }

  close(): Promise<void> {
    return this.references.close();
  }
}

/** In a plain folder of submissions, two problems keep the short wording that scripts may match. */
function describeRefusal(
  error: InputError,
  { parts, neighbours }: Submission,
): Pick<Grade, "problem" | "advice"> {
  const [problem, advice] = [error.message, adviceOnRefusal(error)];
  if (error.code !== "no-program" || !neighbours) return { problem, advice };
  const short = parts[0].entry.kind === "folder" ? "the folder has no run file" : "not executable";
  return { problem: short, advice: `N${problem.slice(1)}. ${advice}` };
}

/** A fault's first line. For work that we had to prepare, also the error that the agent wrote. */
function summaryOf(fault = "", cameReady = false): string {
  const [first, heading, ...rest] = fault.split("\n");
  if (cameReady || !heading?.includes("standard error")) return first;
  const error = rest.findLast((line) => /error|exception/i.test(line)) ?? rest.at(-1) ?? "";
  return `${first}: ${error.trim()}`;
}
