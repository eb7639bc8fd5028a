/** JSON formats that carry their own version number, so that each can be migrated alone. */
import * as v from "valibot";
import { InputError } from "./errors.js";
import { printable } from "./text.js";

/** A whole number of 0 or more. */
export const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

/** A JSON object that no schema has checked yet. */
type Unchecked = Readonly<Record<string, unknown>>;

export interface VersionedFormat<T> {
  /** Names the format in messages, and is the code of its errors. */
  readonly name: string;
  /** The version that is written. */
  readonly version: number;
  /** The fields of that version, apart from `version` itself. */
  readonly schema: v.GenericSchema<unknown, T>;
  /** Entry N turns the fields of version N into those of version N + 1. */
  readonly migrations?: Readonly<Partial<Record<number, (old: Unchecked) => Unchecked>>>;
}

/** Writes the current version, with `version` as the first key. */
export function makeVersioned<T extends object>(
  { version }: VersionedFormat<T>,
  fields: Readonly<NoInfer<T>>,
  indent?: number,
): string {
  return JSON.stringify({ version, ...fields }, null, indent);
}

/** Reads the current version, or an older one through its migrations. Throws `InputError`. */
export function parseVersioned<T>(format: VersionedFormat<T>, text: string): T {
  const { name, schema } = format;
  const refuse = (why: string): never => {
    throw new InputError(name, `not a ${name}: ${printable(why.slice(0, 200))}`);
  };
  let data: unknown;
  try {
    data = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    refuse(text.trim() === "" ? "it is empty" : `damaged JSON (${(error as Error).message})`);
  }
  if (!v.is(v.object({ version: v.number() }), data)) return refuse('it has no "version" number');
  const parsed = v.safeParse(schema, migrated(format, data), { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const problem = issue.input === undefined ? "is missing" : `is wrong (${issue.message})`;
  return refuse(`"${v.getDotPath(issue)}" ${problem}`);
}

function migrated<T>(format: VersionedFormat<T>, data: { readonly version: number }): Unchecked {
  const { name, version, migrations } = format;
  let fields: Unchecked = data;
  for (let reached = data.version; reached !== version; reached++) {
    const migrate = migrations?.[reached];
    if (!migrate) {
      const message = `a ${name} of version ${data.version}, but this release reads version ${version}`;
      throw new InputError(name, message);
    }
    fields = migrate(fields);
  }
  return fields;
}
