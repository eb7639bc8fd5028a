/** A case as one line of JSON: `{"chance":50,"map":["o","|"]}`. */
import { InputError } from "../../base/errors.js";
import { quote } from "../../base/text.js";
import { isRecord } from "../../base/values.js";
import type { Case, CaseInput } from "./case.js";
import type { LevelOptions } from "./level/layout.js";
import { parseTextLevel } from "./level/text-level.js";

/** `fields` is the whole object, for readers that know more keys. */
export function parseCaseLine(
  text: string,
  options: LevelOptions,
): Case & { fields: Readonly<Record<string, unknown>> } {
  const fields = parseObject(text);
  if (fields.map === undefined) throw new InputError("no-map", 'the key "map" is missing');
  // `parseTextLevel` checks both types.
  const chance = options.chance ?? (fields.chance as number | null) ?? undefined;
  try {
    return { ...parseTextLevel(fields.map as CaseInput, { ...options, chance }), fields };
  } catch (error) {
    // Tells a line of the map from the line that holds it.
    if (error instanceof InputError && error.line) error.message = `map ${error.message}`;
    throw error;
  }
}

function parseObject(text: string): Readonly<Record<string, unknown>> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new InputError("bad-json", `not valid JSON: ${quote(text, 40)}`);
  }
  if (isRecord(value)) return value;
  throw new InputError("bad-json", 'expected an object like {"chance":50,"map":["o","|"]}');
}

/** Refuses indented JSON, by the first lines of a file, where each line would be an error of its own. */
export function checkOneLineEach([first = "", second = ""]: readonly string[]): void {
  if (!/^(\[|\[?\s*\{)$/.test(first.trim()) || !/^(\s+\{|\s*")/.test(second)) return;
  const message =
    "each object must be on one line, with no list around them; " +
    "`jq -c .` rewrites objects that way, and `jq -c '.[]'` a list";
  throw new InputError("bad-json", message);
}
