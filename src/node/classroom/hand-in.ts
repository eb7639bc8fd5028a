/** Reads what one student handed in, and decides how to run it. */
import { InputError } from "../../base/errors.js";
import { onFile } from "../files/errors.js";
import { Build } from "../launch/build.js";
import { missingLibrary } from "../launch/missing.js";
import { Workspace } from "../launch/workspace.js";
import type { AgentCommand } from "../process/agent-lookup.js";
import type { ProcessOptions } from "../process/agent-process.js";
import { type Confinement, hasProgram } from "../launch/confinement.js";
import { isScript, languageOf, startOf, textOf } from "../launch/recipe/file-kinds.js";
import { readWithNamed } from "../launch/recipe/named-files.js";
import { describeRecipe, isPacked, type Recipe, recipeFor } from "../launch/recipe/recipe.js";
import { fingerprintOf, type WorkFile, WorkReader } from "../launch/work/work.js";
import { withoutUploadCount } from "./naming.js";
import type { Part, Submission } from "./submissions.js";

export interface HandIn {
  readonly key: string;
  readonly filesHash: string;
  /** The source files of every upload. */
  readonly sources: readonly WorkFile[];
  /** How to run it, or why it cannot be run. */
  readonly recipe: Recipe | InputError;
}

interface Attempt {
  readonly buildLog: string;
  /** The commands that build and start it, as one line. */
  readonly commands?: string;
  /** The files that were built or started. */
  readonly chosen: readonly string[];
  /** Each other program or upload, with the reason. */
  readonly passedOver: readonly string[];
}

export interface Ready extends Attempt {
  readonly agent: AgentCommand;
  /** The source files of the chosen upload. */
  readonly sources: readonly WorkFile[];
  /** Says what this machine lacks, if that is what the agent's standard error shows. */
  missingLibrary(errors: string): string | undefined;
  remove(): void;
}

export interface Refusal extends Attempt {
  readonly error: InputError;
  /** Whether this says nothing about the student's work, so that the teacher must look. */
  readonly isBlank: boolean;
}

export type PrepareOptions = Confinement & Pick<ProcessOptions, "startTime" | "moveTime">;

export async function prepare(handIn: HandIn, options: PrepareOptions): Promise<Ready | Refusal> {
  const { key, recipe, sources } = handIn;
  const files = { chosen: [], passedOver: [] };
  if (recipe instanceof InputError) return { ...files, error: recipe, isBlank: true, buildLog: "" };
  const workspace = new Workspace(options);
  const build = new Build(workspace, options);
  const commands = describeRecipe(recipe);
  try {
    const agent = { ...(await build.follow(recipe)), words: [key], bundled: false };
    return {
      ...files,
      agent,
      commands,
      sources,
      buildLog: build.log,
      missingLibrary: (errors) => missingLibrary(errors, recipe.files),
      remove: workspace.remove,
    };
  } catch (error) {
    workspace.remove();
    if (!(error instanceof InputError)) throw error;
    return { ...files, error, isBlank: error.code !== "build", commands, buildLog: build.log };
  }
}

export async function readHandIn(submission: Submission, options: Confinement): Promise<HandIn> {
  const reader = new WorkReader();
  const has = (program: string): boolean => hasProgram(options, program);
  const { key } = submission;
  let filesHash = "";
  try {
    const { parts, neighbours } = submission;
    let files = await readParts(reader, parts);
    const [first] = files;
    const isLoneScript =
      neighbours && parts[0].entry.kind === "file" && first.executable && isScript(startOf(first));
    // Such a script may rely on files beside it. Under isolation it may not, as they could be a classmate's.
    if (isLoneScript && !options.sandbox && options.wrap === undefined) {
      files = await readWithNamed(reader, parts[0].entry, neighbours);
    }
    filesHash = fingerprintOf(files);
    const recipe = isLoneScript
      ? recipeFor(files, has, first.path)
      : recipeFor(await reader.unpack(files, isPacked), has);
    return { key, filesHash, sources: recipe.files.filter(({ path }) => languageOf(path)), recipe };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { key, filesHash, sources: [], recipe: error };
  }
}

async function readParts(reader: WorkReader, parts: readonly Part[]): Promise<WorkFile[]> {
  const files: WorkFile[] = [];
  for (const { entry } of parts.toSorted((a, b) => (a.upload ?? 0) - (b.upload ?? 0))) {
    const entries =
      entry.kind === "folder" ? onFile("read", entry.name, () => entry.list()) : [entry];
    files.push(...(await reader.read(entries)));
  }
  const named = parts[0].upload === undefined ? files : withOwnNames(files);
  // Of two files with one name, the later upload counts.
  return [...new Map(named.map((file) => [file.path, file])).values()];
}

/** Takes Canvas's counts off the names, except where the student may have meant the number. */
function withOwnNames(files: readonly WorkFile[]): WorkFile[] {
  return files.map((file) => {
    const path = withoutUploadCount(file.path);
    const isMentioned = files.some((other) => textOf(other).includes(file.path));
    const alike = files.filter((other) => withoutUploadCount(other.path) === path);
    const isSeries = alike.length > 1 && alike.every((other) => other.path !== path);
    return isMentioned || isSeries ? file : { ...file, path };
  });
}
