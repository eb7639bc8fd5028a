import { makeTable } from "../../../base/table.js";
import { printable } from "../../../base/text.js";
import {
  type Attempt,
  prepare,
  type PrepareOptions,
  readHandIn,
} from "../../../grading/hand-in.js";
import type { Submission } from "../../../grading/submissions.js";
import { hasStarterCode } from "../../../agents/launch/recipe/starters.js";
import { Progress } from "../output/progress.js";
import { print } from "../../terminal.js";

const AS_STARTER = "it has the starter's code, and gets points only if it plays clearly better";

interface Plan extends Required<Omit<Attempt, "buildLog">> {
  readonly late: boolean;
  readonly problem: string;
  /** Whether the problem leaves the mark to the teacher. */
  readonly blank: boolean;
}

/**
 * Builds each submission and tries it on a few moves, then lists what would be graded and what
 * would not. Gives the number of submissions that would get no mark.
 */
export async function listPlans(
  submissions: readonly Submission[],
  options: PrepareOptions & { readonly json?: boolean },
): Promise<number> {
  const progress = new Progress("Trying", submissions.length);
  const plans: Plan[] = [];
  try {
    for (const submission of submissions) {
      plans.push(await planOf(submission, options));
      progress.advance();
    }
  } finally {
    progress.stop();
  }
  const rows = submissions.flatMap(({ students }, at) =>
    students.map((student) => ({ ...student, ...plans[at] })),
  );
  const cells = rows.flatMap((row) => {
    const [first, ...rest] = linesOf(row);
    return [[row.name, row.id, first], ...rest.map((line) => ["", "", line])].map((line) =>
      line.map(printable),
    );
  });
  if (options.json) print(JSON.stringify({ version: 1, rows }));
  else makeTable([["name", "id", "commands"], ...cells], "lll").forEach((line) => print(line));
  return plans.filter(({ blank }) => blank).length;
}

async function planOf(submission: Submission, options: PrepareOptions): Promise<Plan> {
  const prepared = await prepare(await readHandIn(submission), { ...options, alwaysTry: true });
  const { commands = "", chosen, passedOver } = prepared;
  const plan = { late: submission.late, commands, chosen, passedOver };
  if ("error" in prepared)
    return { ...plan, problem: prepared.error.message, blank: prepared.isBlank };
  prepared.remove();
  const blank = prepared.fault === undefined && hasStarterCode(prepared.sources);
  return { ...plan, problem: blank ? AS_STARTER : (prepared.fault ?? ""), blank };
}

function linesOf({ late, commands, chosen, passedOver, problem, blank }: Plan): string[] {
  return [
    commands,
    ...(problem && `${blank ? "NO MARK" : "FAILS"}: ${problem}`).split("\n"),
    late ? "LATE" : "",
    chosen.length > 0 && passedOver.length > 0 ? `chosen: ${chosen.join(", ")}` : "",
    ...passedOver.map((line) => `passed over: ${line}`),
  ].filter((line) => line !== "");
}
