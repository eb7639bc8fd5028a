/** The legacy layout of an ICPC problem package. */
import { readText } from "../../node/files/read.js";
import { type Files, packageFiles, within } from "../../node/files/folders.js";
import { packagePath } from "../../node/package.js";

export type Problem = "office" | "maze";

export interface Contents {
  readonly sample: Files;
  readonly secret: Files;
  /** The name of the wrong submission, which says what is wrong with it. */
  readonly wrong: string;
  /** Values for the `@NAME@` marks in the statement. */
  readonly limits?: Readonly<Record<string, number>>;
}

export function layOut(problem: Problem, { sample, secret, wrong, limits = {} }: Contents): Files {
  const program = (role: string): string =>
    readText(packagePath(`dist/icpc/${problem}-${role}.js`));
  const validator = (role: string): Files => ({
    ...packageFiles("templates/problems/validator"),
    "validator.js": program(role),
  });
  const texts = packageFiles(`templates/problems/${problem}`);
  const statement = texts["problem.en.tex"].replace(
    /@(\w+)@/g,
    (_, name: string) => `${limits[name]}`,
  );
  return {
    "problem.yaml": texts["problem.yaml"],
    "problem_statement/problem.en.tex": statement,
    ...within("data/sample", sample),
    ...within("data/secret", secret),
    ...within("input_validators/validator", validator("input")),
    ...within("output_validators/validator", validator("output")),
    "submissions/accepted/getaway.js": program("accepted"),
    [`submissions/wrong_answer/${wrong}.js`]: program("wrong"),
  };
}
