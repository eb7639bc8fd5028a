/** What the readers of editors' files share: JSON, its shape, and references to other files. */
/*! Bundles valibot: MIT License, Copyright (c) Fabian Hiller */
import * as v from "valibot";
import { fromSource, InputError, messageOf } from "../../../base/errors.js";
import { printable, quote } from "../../../base/text.js";
import type { LevelFile } from "../level/level-file.js";

export const SAVE_AGAIN = "save it again from the editor";

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    throw damaged(text, "JSON", messageOf(error));
  }
}

/** The error for a text that its parser refuses. */
export function damaged(text: string, format: "JSON" | "XML", why: string): InputError {
  const fault = (message: string): InputError =>
    new InputError(`bad-${format.toLowerCase()}`, message);
  if (text.trim() === "") return fault("the file is empty");
  if (/^<{7} /m.test(text)) return fault("the file has the marks of a merge conflict; resolve it");
  if (text.startsWith("version https://git-lfs")) {
    return fault("the file is only a Git LFS pointer; fetch it with `git lfs pull`");
  }
  return fault(`not valid ${format} (${printable(why.slice(0, 200))}); ${SAVE_AGAIN}`);
}

/** `what` ends "not ...", such as "a Tiled map". */
export function shaped<T>(schema: v.GenericSchema<unknown, T>, data: unknown, what: string): T {
  const parsed = v.safeParse(schema, data, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const problem = issue.input === undefined ? "is missing" : "has a wrong value";
  const path = v.getDotPath(issue);
  const why = path === null ? "" : `: ${quote(path)} ${problem}`;
  throw new InputError("bad-level", `not ${what}${why}; ${SAVE_AGAIN}`);
}

/** A path that a file at `from` gives, as the level would give it. */
export function pathFrom(from: string, path: string): string {
  const plain = path.replaceAll("\\", "/");
  return /^(\/|[a-z]:)/i.test(plain) ? plain : from.slice(0, from.lastIndexOf("/") + 1) + plain;
}

export interface Reference {
  /** Such as "tileset". */
  readonly what: string;
  readonly path: string;
  /** How to do without the file. */
  readonly otherwise: string;
}

export function readReference<T>(
  { readFile }: LevelFile,
  { what, path, otherwise }: Reference,
  parse: (text: string) => T,
): T {
  const source = `the ${what} ${quote(path, 200)}`;
  let text: unknown;
  let cause = readFile ? "" : " (the option readFile gives such files)";
  try {
    text = readFile?.(path);
  } catch (error) {
    cause = ` (${printable(messageOf(error))})`;
  }
  if (typeof text === "string") return fromSource(source, () => parse(text));
  const message = `${source} is missing${cause}; keep it where the level expects it, or ${otherwise}`;
  throw new InputError("missing-file", message);
}
