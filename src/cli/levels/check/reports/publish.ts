/** Hands the results of `getaway check` to each report that is asked for. */
import { misuse } from "../../../../base/errors.js";
import { sourceName } from "../../../../system/files/errors.js";
import { checkReplaceable } from "../../../../system/files/overwrite.js";
import { readStart } from "../../../../system/files/read.js";
import { writeText } from "../../../../system/files/write.js";
import { foldedPath } from "../../../../system/windows.js";
import type { Results } from "../result.js";
import type { CheckFlags } from "../round.js";
import { annotate, defuseCommands } from "./github.js";
import { HTML_START, makeHtml } from "./html.js";
import { JUNIT_START, makeJunit } from "./junit.js";

export type Publish = (results: Results) => void;

/** By their options. A file is replaced only if it starts as a report of the same format does. */
const FORMATS = [
  { option: "html", kind: "an HTML", start: HTML_START, make: makeHtml },
  { option: "junit", kind: "a JUnit", start: JUNIT_START, make: makeJunit },
] as const;

/** Throws at once if a report could not be written, or would destroy another file. */
export function publisher(
  given: readonly string[],
  flags: CheckFlags,
  annotates: boolean,
): Publish {
  if (annotates) defuseCommands();
  const taken = [...given, flags.rules, flags.baseline];
  const writers = FORMATS.flatMap(({ option, kind, start, make }): Publish[] => {
    const path = flags[option];
    if (path === undefined) return [];
    if (path === "" || path.startsWith("-")) misuse(`--${option} needs the name of a file`);
    const guard = (): void =>
      checkReplaceable(
        path,
        `${kind} report from getaway`,
        (it) => it.startsWith(start),
        readStart,
      );
    guard();
    if (taken.some((other) => other !== undefined && foldedPath(other) === foldedPath(path)))
      misuse(`--${option} needs a file of its own, and ${sourceName(path)} is given twice`);
    taken.push(path);
    return [
      (results) => {
        // Another file may have taken its place since.
        guard();
        writeText(path, make(results));
      },
    ];
  });
  return (results) => {
    if (annotates) annotate(results, flags.json);
    for (const write of writers) write(results);
  };
}
