/** Follows a recipe in a workspace. */
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join, posix, relative } from "node:path";
import { InputError } from "../../base/errors.js";
import { printable, splitLines } from "../../base/text.js";
import { onFile } from "../files/errors.js";
import { readStart } from "../files/read.js";
import { packagePath } from "../package.js";
import { runOnce } from "../process/run-once.js";
import type { Program } from "../process/start.js";
import { type Confinement, missingTool } from "./confinement.js";
import { BY_NAME, chooseOne, isShallowest, readsInput } from "./recipe/entry-point.js";
import { binaryKind, isScript, languageOf, stemOf } from "./recipe/file-kinds.js";
import { OUTPUT, type Steps, TYPE_STRIPPER, type Words } from "./recipe/languages.js";
import { type Recipe, shellWords } from "./recipe/recipe.js";
import type { WorkFile } from "./work/work.js";
import type { Workspace } from "./workspace.js";

const BUILD_SECONDS = 120;
const BUILD_MEGABYTES = 2048;
const LOG_CHARACTERS = 20_000;

/** One build of one piece of work. */
export class Build {
  /** Each command, and what it printed. */
  log = "";

  constructor(
    private readonly workspace: Workspace,
    private readonly options: Confinement,
  ) {}

  /** Gives the agent's program, with `args` after its own. Throws `InputError`. */
  async follow(recipe: Recipe, args: Words = []): Promise<Program> {
    const { files, folder, start, otherwise } = recipe;
    // Whatever we write goes in before any of the work's own commands has run.
    const all = [recipe, ...(otherwise && !(otherwise instanceof InputError) ? [otherwise] : [])];
    const own = files.filter(({ path }) => !path.split("/").includes(OUTPUT));
    this.workspace.write([...own, ...all.flatMap(toolsFor)]);
    const steps = start
      ? await this.prepare({ ...recipe, folder, start })
      : await this.make(recipe);
    this.need(steps.start[0]);
    return this.workspace.program([...steps.start, ...args], steps.folder);
  }

  /** Work that came ready to run may not need our build, so it is started even if that fails. */
  private prepare(steps: Steps & Pick<Recipe, "ready">): Promise<Steps> {
    return this.run(steps).catch((error: unknown) => {
      if (steps.ready && error instanceof InputError) return steps;
      throw error;
    });
  }

  private async make({ files, folder, build, otherwise }: Recipe): Promise<Steps> {
    let failure: InputError | undefined;
    try {
      await this.run({ folder, build, start: [] });
      const given = new Set(files.map(({ path }) => path));
      const made = programsIn(this.workspace.copy).filter(({ path }) => !given.has(path));
      const sources = files.filter(({ path }) => languageOf(path));
      const program = chooseOne(made, [
        ...BY_NAME,
        ({ path }) => !/test/i.test(path),
        isShallowest,
        ({ path }) =>
          sources.some((file) => stemOf(file.path) === stemOf(path) && readsInput(file, sources)),
      ]);
      if (program)
        return { folder, build, start: [`./${posix.relative(`/${folder}`, `/${program.path}`)}`] };
    } catch (error) {
      if (!(error instanceof InputError) || error.code === "ambiguous") throw error;
      failure = error;
    }
    if (!otherwise || otherwise instanceof InputError) throw (failure ?? otherwise) as InputError;
    this.log += `make ${failure ? "failed" : "left no program"}, so the source is used without it.\n`;
    return this.run(otherwise).catch((error: unknown) => {
      throw failure ?? error;
    });
  }

  private async run(steps: Steps): Promise<Steps> {
    for (const words of steps.build) {
      this.need(words[0]);
      const program = {
        ...this.workspace.program(words, steps.folder, true),
        memoryLimit: BUILD_MEGABYTES,
      };
      const { output, errors, failure } = await runOnce(program, "", BUILD_SECONDS);
      const said = splitLines(
        [output, errors].map((text) => text.slice(0, LOG_CHARACTERS)).join(""),
      ).map((line) => printable(line.replaceAll("\t", "    ")));
      this.log += [`$ ${shellWords(words)}`, ...said, ""].join("\n");
      if (failure === undefined) continue;
      const cause = failure.startsWith("over ") ? failure : (firstError(said) ?? failure);
      throw new InputError("build", `the build failed: ${cause.trim().slice(0, 200)}`);
    }
    return steps;
  }

  private need(program: string): void {
    const error = missingTool(this.options, program);
    if (error) throw error;
  }
}

/** The line of a log that best names the cause. Python gives the place on a line of its own. */
function firstError(lines: readonly string[]): string | undefined {
  const error = lines.find((line) =>
    /error:|undefined reference|multiple definition|\*\*\*/i.test(line),
  );
  const [, file, line] = /^ *File "(.*)", line (\d+)$/m.exec(lines.join("\n")) ?? [];
  return error && (file ? `${file}:${line}: ${error}` : error).replace(/^\.\//, "");
}

function toolsFor({ folder, build }: Pick<Steps, "folder" | "build">): WorkFile[] {
  const path = posix.join(folder, OUTPUT);
  const output = { path, kind: "folder", executable: false, bytes: Buffer.alloc(0) } as const;
  if (!build.some((words) => words.includes(TYPE_STRIPPER)))
    return build.length > 0 ? [output] : [];
  const bytes = readFileSync(packagePath("dist/bin/strip-types.cjs"));
  return [{ ...output, path: posix.join(folder, TYPE_STRIPPER), kind: "file", bytes }];
}

/** The executables below a folder. Links are not followed. */
function programsIn(root: string, folder = root): { path: string }[] {
  return onFile("read", relative(root, folder), () =>
    readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (/^\.|^(CMakeFiles|node_modules)$|\.(so|dylib)(\.|$)/.test(entry.name)) return [];
      if (entry.isDirectory()) return programsIn(root, path);
      if (!entry.isFile() || (lstatSync(path).mode & 0o100) === 0) return [];
      const start = readStart(path);
      return isScript(start) || binaryKind(start) ? [{ path: relative(root, path) }] : [];
    }),
  );
}
