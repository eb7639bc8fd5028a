/** From the words that name an agent to a program that is ready to start. */
import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, join, relative, resolve } from "node:path";
import { InputError } from "../../base/errors.js";
import { quote } from "../../base/text.js";
import { onFile } from "../files/errors.js";
import { readStart } from "../files/read.js";
import { type AgentCommand, lookUpAgent, notFound } from "../process/agent-lookup.js";
import type { Program } from "../process/start.js";
import { ARCHIVE } from "./work/archive.js";
import { Build } from "./build.js";
import { checkConfinement, confine, type Confinement, hasProgram } from "./confinement.js";
import { binaryKind, isScript, languageOf, RUN_FILE } from "./recipe/file-kinds.js";
import { readWithNamed } from "./recipe/named-files.js";
import { isPacked, type Recipe, recipeFor } from "./recipe/recipe.js";
import { isSystemFile, PACKAGE_INSIDE } from "./sandbox.js";
import { isWithin, onDisk, type TreeEntry } from "./work/tree.js";
import { filesOfCommand, filesOfWork, watchFiles } from "./watch.js";
import { type WorkFile, WorkReader } from "./work/work.js";
import { Workspace } from "./workspace.js";

const LOG_LINES_SHOWN = 40;

/** An agent that has been found, and built if it needs that. */
export interface LaunchedAgent extends AgentCommand {
  /** Whether its files have changed since it was prepared. */
  hasChanged(): boolean;
  /** Finds and builds it anew. Throws `InputError` if that fails, and then this one still works. */
  prepareAgain(): Promise<LaunchedAgent>;
}

/** A command runs where it is, unless it is sandboxed. Source, a folder or an archive runs as a copy. */
export async function launchAgent(
  words: readonly string[],
  options: Confinement = {},
): Promise<LaunchedAgent> {
  checkConfinement(options);
  const [name, ...args] = words;
  const found = lookUpAgent(words);
  const command = found && !needsPreparing(found) ? found : undefined;
  if (!command && !isWork(name)) throw notFound(name);
  const hasChanged = watchFiles(() => (command ? filesOfCommand(command) : filesOfWork(name)));
  const program =
    command && !options.sandbox
      ? confine(command, options)
      : await inCopy(
          words,
          options,
          () => (command ? commandRecipe(command, options) : workRecipe(name, options)),
          command ? [] : args,
          command?.bundled,
        );
  const prepareAgain = (): Promise<LaunchedAgent> => launchAgent(words, options);
  return { ...program, words, bundled: command?.bundled ?? false, hasChanged, prepareAgain };
}

/** A run bit is no use on source without a `#!` line, or on a `#!` line with a Windows line end. */
function needsPreparing({ file, words, bundled }: AgentCommand): boolean {
  if (bundled || resolve(words[0]) !== file) return false;
  const start = readStart(file);
  if (isScript(start)) return !/^#![^\r\n]*(\n|$)/.test(start);
  return binaryKind(start) !== "native" && isWork(file);
}

function isWork(path: string): boolean {
  if (!existsSync(path)) return false;
  if (!statSync(path).isFile()) return statSync(path).isDirectory();
  const start = readStart(path);
  const isProgram = isScript(start) || binaryKind(start) || RUN_FILE.test(path);
  return Boolean(isProgram || languageOf(path) || ARCHIVE.test(path) || /\.jar$/i.test(path));
}

async function inCopy(
  [name]: readonly string[],
  options: Confinement,
  recipe: () => Promise<Recipe>,
  args: readonly string[],
  showPackage?: boolean,
): Promise<Program> {
  const workspace = new Workspace(options, showPackage);
  const build = new Build(workspace, options);
  try {
    return await build.follow(await recipe(), args);
  } catch (error) {
    workspace.remove();
    if (!(error instanceof InputError)) throw error;
    const log = build.log.split("\n").slice(0, LOG_LINES_SHOWN).join("\n");
    const message = `cannot run the agent ${quote(name, 200)}: ${error.message}\n${log}`;
    throw new InputError(error.code, message.trimEnd());
  }
}

async function workRecipe(path: string, options: Confinement): Promise<Recipe> {
  const reader = new WorkReader();
  const has = (program: string): boolean => hasProgram(options, program);
  const work = onFile("read", path, () => onDisk(path));
  if (work.kind === "folder" || ARCHIVE.test(path)) {
    const files = await reader.read(work.kind === "folder" ? entriesOf(path, options) : [work]);
    return recipeFor(await reader.unpack(files, isPacked), has);
  }
  // A run file speaks for its folder, and a foreign binary is built again from the source in it.
  const isForeign = binaryKind(readStart(path)) === "foreign";
  const files = await readAround(path, options, isForeign || RUN_FILE.test(path));
  return recipeFor(files, has, work.name);
}

/** For the sandbox: a command as it stands, in a copy of the folder of the file that it runs. */
async function commandRecipe(command: AgentCommand, options: Confinement): Promise<Recipe> {
  const { file, args, words, bundled } = command;
  const steps = { folder: ".", build: [] };
  if (bundled) {
    const script = join(PACKAGE_INSIDE, "dist/bin", basename(args[0]));
    return { ...steps, files: [], start: ["node", script, ...args.slice(1)] };
  }
  const isNode = realpathSync(file) === realpathSync(process.execPath);
  const isOwn = !isNode && resolve(words[0]) === file && !isInstalled(file);
  const script = isOwn ? file : args.find((word) => existsSync(word) && statSync(word).isFile());
  const folder = resolve(script === undefined ? "." : dirname(script));
  const inside = (word: string): string =>
    existsSync(word) && isWithin(resolve(word), folder) ? `./${relative(folder, word)}` : word;
  const installed = words[0].includes("/") ? realpathSync(file) : words[0];
  const program = isOwn ? inside(file) : isNode ? "node" : installed;
  const files =
    script === undefined
      ? await new WorkReader().read(isShared(folder) ? [] : entriesOf(folder, options))
      : await readAround(script, options, true);
  const asGiven = (word: string): string => (word.includes("/") ? inside(word) : word);
  return { ...steps, files, start: [program, ...args.map(asGiven)] };
}

function isInstalled(file: string): boolean {
  return isSystemFile(file) && /\/s?bin$/.test(dirname(realpathSync(file)));
}

/** A file with its whole folder if that is wanted and fit to copy, or else with what it names. */
async function readAround(path: string, options: Confinement, whole: boolean): Promise<WorkFile[]> {
  const [folder, file] = [resolve(dirname(path)), onDisk(path)];
  const others = entriesOf(folder, options).filter(({ name }) => name !== file.name);
  try {
    if (whole && !isShared(folder)) return await new WorkReader().read([file, ...others]);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  const visible = others.filter(({ name }) => !name.startsWith("."));
  return readWithNamed(new WorkReader(), file, visible);
}

/** Whether a folder holds the home or temporary folder, and so is no agent's own. */
function isShared(folder: string): boolean {
  return isWithin(homedir(), folder) || isWithin(tmpdir(), folder);
}

function entriesOf(folder: string, { hidden = [] }: Confinement): TreeEntry[] {
  const unwanted = new Set(hidden.map((path) => resolve(path)));
  return onFile("read", folder, () => onDisk(folder).list()).filter(
    ({ diskPath = "" }) => !unwanted.has(diskPath),
  );
}
