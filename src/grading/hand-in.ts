/** Reads what one student handed in, and makes an agent of it. */
import { InputError } from "../base/errors.js";
import { onFile } from "../system/files/errors.js";
import { type ChoiceOptions, choose } from "../agents/launch/choose.js";
import { missingLibrary } from "../agents/launch/missing.js";
import { passedOverIn } from "../agents/launch/passed-over.js";
import { languageOf, textOf } from "../agents/launch/recipe/file-kinds.js";
import { describeRecipe } from "../agents/launch/recipe/recipe.js";
import { repair } from "../agents/launch/recipe/repair.js";
import { unpack } from "../agents/launch/work/uploads.js";
import {
  fingerprintOf,
  labelOf,
  type Work,
  type WorkFile,
  WorkReader,
} from "../agents/launch/work/work.js";
import type { AgentCommand } from "../agents/agent-lookup.js";
import { withoutUploadCount } from "./naming.js";
import type { Part, Submission } from "./submissions.js";

export interface HandIn {
  readonly key: string;
  readonly filesHash: string;
  /** Its files, or why they cannot be read. */
  readonly work: Work | InputError;
}

export interface Attempt {
  readonly buildLog: string;
  /** The commands that build and start it, as one line. */
  readonly commands?: string;
  /** The files that were built or started. */
  readonly chosen: readonly string[];
  /** The other files, a line for each reason. */
  readonly passedOver: readonly string[];
}

export interface Ready extends Attempt {
  readonly agent: AgentCommand;
  /** The files of the chosen program. */
  readonly sources: Work;
  /** How it broke the protocol, if it was tried and did. */
  readonly fault?: string;
  /** Says what this machine lacks, if that is what the agent's standard error shows. */
  missingLibrary(errors: string): string | undefined;
  readonly remove: () => void;
}

export interface Refusal extends Attempt {
  readonly error: InputError;
  /** Whether this says nothing about the student's work, so that the teacher must look. */
  readonly isBlank: boolean;
}

export type PrepareOptions = Omit<ChoiceOptions, "only" | "args">;

export async function readHandIn({ key, parts }: Submission): Promise<HandIn> {
  const reader = new WorkReader();
  try {
    const given: WorkFile[] = [];
    for (const part of parts) given.push(...(await readPart(reader, part)));
    const files = withOwnNames(given);
    return { key, filesHash: fingerprintOf(files), work: repair(await unpack(reader, files)) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { key, filesHash: "", work: error };
  }
}

async function readPart(reader: WorkReader, part: Part): Promise<WorkFile[]> {
  const { entry, upload, attempt, isInUploadOrder } = part;
  const entries =
    entry.kind === "folder" ? onFile("read", entry.name, () => entry.list()) : [entry];
  // Attempts that cannot be put in order are kept side by side.
  const prefix = attempt !== undefined && upload === undefined ? `${attempt}/` : "";
  const positions = new Map(entries.map(({ name, position }) => [name, position]));
  return (await reader.read(entries, prefix)).map((file) => ({
    ...file,
    upload: isInUploadOrder ? positions.get(file.path.split("/")[0]) : upload,
    label: attempt === undefined || prefix ? file.path : `${attempt}/${file.path}`,
  }));
}

/** Takes the counts of repeated uploads off the names, except where the student may have meant the number. */
function withOwnNames(files: Work): WorkFile[] {
  return files.map((file) => {
    const path = withoutUploadCount(file.path);
    if (path === file.path || file.upload === undefined || path.includes("/")) return file;
    const isMentioned = files.some((other) => textOf(other).includes(file.path));
    const alike = files.filter(
      (other) => other !== file && withoutUploadCount(other.path) === path,
    );
    const isSeries =
      !languageOf(path) && alike.length > 0 && alike.every((other) => other.path !== path);
    const isTwin = alike.some(({ upload }) => upload === file.upload);
    return isMentioned || isSeries || isTwin ? file : { ...file, path };
  });
}

export async function prepare(
  { key, work }: HandIn,
  options: PrepareOptions,
): Promise<Ready | Refusal> {
  if (work instanceof InputError)
    return { error: work, isBlank: true, buildLog: "", chosen: [], passedOver: [] };
  const choice = await choose(work, options);
  const { chosen } = choice;
  const attempt = {
    buildLog: chosen?.build.log ?? "",
    commands: chosen && describeRecipe(chosen.recipe),
    chosen: chosen?.recipe.uses.map(labelOf) ?? [],
    passedOver: passedOverIn(work, choice),
  };
  if ("error" in choice)
    return { ...attempt, error: choice.error, isBlank: choice.error.code !== "build" };
  const { recipe, build, error } = choice.chosen;
  return {
    ...attempt,
    agent: { ...choice.program, words: [key], bundled: false },
    sources: recipe.uses,
    fault: error?.message,
    missingLibrary: (errors) => missingLibrary(errors, recipe.files),
    remove: build.workspace.remove,
  };
}
