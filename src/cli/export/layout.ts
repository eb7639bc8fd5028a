/** The legacy layout of an ICPC problem package. */
import { readText } from "../../system/files/read.js";
import { type Files, packageFiles, within } from "../../system/files/folders.js";
import { packagePath } from "../../system/package.js";
import { escapeXml } from "../../levels/pictures/svg.js";

export type Problem = "office" | "maze";

export interface Contents {
  readonly sample: Files;
  readonly secret: Files;
  /** The samples as teams are to read them: each text under its heading. */
  readonly shown: readonly Readonly<Record<string, string>>[];
  /** Files that teams can download. */
  readonly attachments?: Files;
  /** The time limit of one test. */
  readonly seconds: number;
  /** The name of the wrong submission, which says what is wrong with it. */
  readonly wrong: string;
  /** Values for the `@NAME@` marks in the statement. It stands twice, since DOMjudge shows teams no LaTeX. */
  readonly marks?: Readonly<Record<string, number | string>>;
}

export function layOut(problem: Problem, contents: Contents): Files {
  const { sample, secret, shown, attachments = {}, seconds, wrong, marks = {} } = contents;
  const program = (role: string): string =>
    readText(packagePath(`dist/icpc/${problem}-${role}.js`));
  const validator = (role: string): Files => ({
    ...packageFiles("templates/problems/validator"),
    "validator.js": program(role),
  });
  const texts = packageFiles(`templates/problems/${problem}`);
  const samples = shown.flatMap((sample, index) =>
    // A browser drops a line break just after <pre>, so a text that begins with one keeps it.
    Object.entries(sample).map(
      ([heading, text]) =>
        `<h2>Sample ${index + 1}: ${escapeXml(heading)}</h2>\n<pre>\n${escapeXml(text)}</pre>`,
    ),
  );
  const values: Contents["marks"] = { ...marks, SAMPLES: samples.join("\n") };
  const filled = (name: string): string =>
    texts[name].replace(/@(\w+)@/g, (_, mark: string) => `${values[mark]}`);
  return {
    "problem.yaml": texts["problem.yaml"],
    ".timelimit": `${seconds}\n`,
    "problem_statement/problem.en.tex": filled("problem.en.tex"),
    "problem_statement/problem.html": filled("problem.html"),
    ...within("attachments", attachments),
    ...within("data/sample", sample),
    ...within("data/secret", secret),
    ...within("input_validators/validator", validator("input")),
    ...within("output_validators/validator", validator("output")),
    "submissions/accepted/getaway.js": program("accepted"),
    [`submissions/wrong_answer/${wrong}.js`]: program("wrong"),
    // DOMjudge skips JavaScript until it is turned on, but always takes C.
    "submissions/wrong_answer/constant.c": texts["wrong.c"],
  };
}
