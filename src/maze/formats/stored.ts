/** What the stored JSON formats share. */
import * as v from "valibot";
import { InputError } from "../../base/errors.js";
import { printable } from "../../base/text.js";

export const VERSION = 1;

export const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

/** Reads JSON of the present version. `kind` names the format in messages, and is the error code. */
export function parseStored<T>(kind: string, schema: v.GenericSchema<unknown, T>, text: string): T {
  const refuse = (why: string): never => {
    throw new InputError(kind, `not a ${kind}: ${printable(why.slice(0, 200))}`);
  };
  let data: unknown;
  try {
    data = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    refuse(text.trim() === "" ? "it is empty" : `damaged JSON (${(error as Error).message})`);
  }
  if (!v.is(v.object({ version: v.number() }), data)) return refuse('it has no "version" number');
  if (data.version !== VERSION) {
    const message = `a ${kind} of version ${data.version}, but this release reads version ${VERSION}`;
    throw new InputError(kind, message);
  }
  const parsed = v.safeParse(schema, data, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const problem = issue.input === undefined ? "is missing" : `is wrong (${issue.message})`;
  return refuse(`"${v.getDotPath(issue)}" ${problem}`);
}
