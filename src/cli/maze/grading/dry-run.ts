import { InputError } from "../../../base/errors.js";
import { makeTable } from "../../../base/table.js";
import { printable } from "../../../base/text.js";
import { readHandIn } from "../../../node/classroom/hand-in.js";
import type { Submission } from "../../../node/classroom/submissions.js";
import { type Confinement, missingTool } from "../../../node/launch/confinement.js";
import { describeRecipe } from "../../../node/launch/recipe/recipe.js";
import { print } from "../../terminal.js";

/** Lists each student, and how their work would be built and run. Nothing is started or written. */
export async function listPlans(
  submissions: readonly Submission[],
  options: Confinement & { readonly json?: boolean },
): Promise<void> {
  const rows = [];
  for (const submission of submissions) {
    const { recipe } = await readHandIn(submission, options);
    const isRefused = recipe instanceof InputError;
    const commands = isRefused ? "" : describeRecipe(recipe);
    const programs = isRefused ? [] : [...recipe.build, ...(recipe.start ? [recipe.start] : [])];
    const error = isRefused
      ? recipe
      : programs.map(([name]) => missingTool(options, name)).find(Boolean);
    rows.push(
      ...submission.students.map((student) => ({
        ...student,
        commands,
        problem: error?.message ?? "",
      })),
    );
  }
  if (options.json) return print(JSON.stringify({ version: 1, rows }));
  const cells = rows.map(({ name, id, commands, problem }) =>
    [name, id, problem ? `CANNOT RUN: ${problem}` : commands].map(printable),
  );
  makeTable([["name", "id", "commands"], ...cells], "lll").forEach((line) => print(line));
}
