/** Follows a recipe in a workspace. */
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join, posix, relative } from "node:path";
import { InputError } from "../../base/errors.js";
import { printable, splitLines } from "../../base/text.js";
import { onFile } from "../../system/files/errors.js";
import { readStart } from "../../system/files/read.js";
import { packagePath } from "../../system/package.js";
import { type Run, runOnce } from "../../system/process/run-once.js";
import type { Program } from "../../system/process/start.js";
import { type Confinement, hasProgram } from "./confinement.js";
import { missingLibrary } from "./missing.js";
import {
  binaryKind,
  isScript,
  languageOf,
  MAKEFILE,
  ownFiles,
  RUN_FILE,
  startOf,
} from "./recipe/file-kinds.js";
import { OUTPUT, pathFrom, TYPE_STRIPPER, type Words } from "./recipe/languages.js";
import { type Recipe, shellWords } from "./recipe/recipe.js";
import { wordsOf } from "./recipe/references.js";
import type { WorkFile } from "./work/work.js";
import { Workspace } from "./workspace.js";

const BUILD_SECONDS = 120;
const BUILD_MEGABYTES = 2048;
const LOG_CHARACTERS = 20_000;

/** What a build needs of a recipe. */
export type Plan = Pick<Recipe, "files" | "folder" | "build" | "start">;

/** One recipe, followed in a workspace of its own. */
export class Build {
  /** Each command, and what it printed. */
  log = "";
  readonly workspace: Workspace;

  constructor(
    private readonly recipe: Plan,
    private readonly options: Confinement,
    showPackage?: boolean,
  ) {
    this.workspace = new Workspace(options, commandWords(recipe), showPackage);
  }

  /** Gives how to start the program, or each that a Makefile made. Throws `InputError`. */
  async follow(): Promise<Words[]> {
    const { files, build, start } = this.recipe;
    for (const [name] of [...build, ...(start ? [start] : [])]) this.need(name);
    // Whatever we write goes in before any of the work's own commands has run.
    const own = files.filter(({ path }) => !path.split("/").includes(OUTPUT));
    this.workspace.write([...own, ...toolsFor(this.recipe)]);
    for (const words of build) await this.run(words);
    return start ? [start] : this.made();
  }

  program(words: Words): Program {
    return this.workspace.program(words, this.recipe.folder, this.options.memoryLimit);
  }

  private made(): Words[] {
    const { files, folder } = this.recipe;
    const given = new Set(files.map(({ path }) => path));
    const made = programsIn(this.workspace.copy).filter((path) => !given.has(path));
    if (made.length === 0) throw new InputError("build", "make left no program");
    return made.map((path) => [pathFrom(folder, path)]);
  }

  private async run(words: Words): Promise<void> {
    const { output, errors, failure } = await this.runTool(words);
    const said = splitLines(
      [output, errors].map((text) => text.slice(0, LOG_CHARACTERS)).join(""),
    ).map((line) => printable(line.replaceAll("\t", "    ")));
    this.log += [`$ ${shellWords(words)}`, ...said, ""].join("\n");
    if (failure === undefined) return;
    const missing = missingLibrary(errors, this.recipe.files);
    if (missing) throw new InputError("no-library", missing);
    if (errors.includes("No space left on device"))
      throw new InputError("file", "the disk is full");
    await this.checkTool(words[0]);
    const cause = failure.startsWith("over ") ? failure : (firstError(said) ?? failure);
    throw new InputError("build", `the build failed: ${cause.trim().slice(0, 200)}`);
  }

  /** A tool that cannot even tell its version says nothing about the work. */
  private async checkTool(name: string): Promise<void> {
    const { failure } = await this.runTool([name, name === "javac" ? "-version" : "--version"]);
    if (failure === undefined) return;
    throw new InputError("no-tool", `it needs ${name}, which does not work here: ${failure}`);
  }

  /** A build has a memory limit of its own, by which no runtime's heap is sized. */
  private runTool(words: Words): Promise<Run> {
    const program = this.workspace.program(words, this.recipe.folder, undefined);
    return runOnce({ ...program, memoryLimit: BUILD_MEGABYTES }, "", BUILD_SECONDS);
  }

  private need(name: string): void {
    if (name.startsWith("./") || hasProgram(this.options, name)) return;
    throw new InputError("no-tool", `it needs ${printable(name)}, which is not installed`);
  }
}

/** The words that may name a tool: those of our commands, and of the work's scripts and Makefiles. */
function commandWords({ files, build, start = [] }: Plan): Set<string> {
  const scripts = ownFiles(files).flatMap((file) => {
    if (languageOf(file.path)) return /^#!.*/.exec(startOf(file))?.[0].split(/[\s/]/) ?? [];
    const isCommands =
      isScript(startOf(file)) || [MAKEFILE, RUN_FILE, /\.sh$/].some((name) => name.test(file.path));
    return isCommands ? [...wordsOf(file)] : [];
  });
  return new Set([...[...build, start].flatMap((words) => words.slice(0, 1)), ...scripts]);
}

/** The line of a log that best names the cause. Python gives the place on a line of its own. */
function firstError(lines: readonly string[]): string | undefined {
  const error = lines.find((line) =>
    /error:|undefined reference|multiple definition|\*\*\*/i.test(line),
  );
  const [, file, line] = /^ *File "(.*)", line (\d+)$/m.exec(lines.join("\n")) ?? [];
  return error && (file ? `${file}:${line}: ${error}` : error).replace(/^\.\//, "");
}

function toolsFor({ folder, build }: Plan): WorkFile[] {
  const path = posix.join(folder, OUTPUT);
  const output = { path, kind: "folder", executable: false, bytes: Buffer.alloc(0) } as const;
  if (!build.some((words) => words.includes(TYPE_STRIPPER)))
    return build.length > 0 ? [output] : [];
  const bytes = readFileSync(packagePath("dist/bin/strip-types.cjs"));
  return [{ ...output, path: posix.join(folder, TYPE_STRIPPER), kind: "file", bytes }];
}

/** The executables below a folder. Links are not followed. */
function programsIn(root: string, folder = root): string[] {
  return onFile("read", relative(root, folder), () =>
    readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (/^\.|^(CMakeFiles|node_modules)$|\.(so|dylib)(\.|$)/.test(entry.name)) return [];
      if (entry.isDirectory()) return programsIn(root, path);
      if (!entry.isFile() || (lstatSync(path).mode & 0o100) === 0) return [];
      const start = readStart(path);
      return isScript(start) || binaryKind(start) ? [relative(root, path)] : [];
    }),
  );
}
