/** Reads the students' names from the index of a Gradescope export. */
import * as v from "valibot";
import { parse } from "yaml";
import { InputError, messageOf } from "../base/errors.js";
import type { Student } from "../maze/formats/grades.js";
import { GRADESCOPE_INDEX } from "./naming.js";

/** Ruby wrote the file, so its keys are symbols, which start with a colon. */
const Text = v.fallback(v.string(), "");
const Submitter = v.object({ ":name": Text, ":sid": Text, ":email": Text });
const Index = v.record(v.string(), v.object({ ":submitters": v.fallback(v.array(Submitter), []) }));

/** Ruby writes text that it holds as bytes in base 64. */
const BINARY = {
  tag: "!binary",
  resolve: (text: string) => Buffer.from(text, "base64").toString(),
};

/** The submitters of each submission, by the name of its folder. */
export function parseSubmitters(text: string): Map<string, Student[]> {
  let index;
  try {
    // The failsafe schema reads every value as text, so an id keeps its leading zeros.
    const options = { schema: "failsafe", logLevel: "error", maxAliasCount: -1 } as const;
    index = v.parse(Index, parse(text, { ...options, customTags: [BINARY] }) ?? {});
  } catch (error) {
    const cause = messageOf(error).split("\n")[0].replace(/:$/, "").slice(0, 200);
    throw new InputError("class", `cannot read ${GRADESCOPE_INDEX}: ${cause}`);
  }
  return new Map(
    Object.entries(index).map(([folder, { ":submitters": submitters }]) => [
      folder,
      submitters.map(({ ":name": name, ":sid": sid, ":email": email }) => ({
        name: name || email || folder,
        id: sid || email || folder,
      })),
    ]),
  );
}
