/** From the words that name an agent to a program that is ready to start. */
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, join, relative, resolve } from "node:path";
import { InputError } from "../../base/errors.js";
import { printable, quote } from "../../base/text.js";
import { onFile } from "../../system/files/errors.js";
import { readStart } from "../../system/files/read.js";
import {
  type AgentCommand,
  BUNDLED,
  isExecutable,
  lookUpAgent,
  notFound,
} from "../agent-lookup.js";
import type { Program } from "../../system/process/start.js";
import { ARCHIVE } from "./work/archive.js";
import type { TimeLimits } from "./audition.js";
import { Build, type Plan } from "./build.js";
import { type ChoiceOptions, choose } from "./choose.js";
import { checkConfinement, confine, type Confinement } from "./confinement.js";
import { binaryKind, isScript, languageOf, RUN_FILE } from "./recipe/file-kinds.js";
import { readWithNamed } from "./recipe/named-files.js";
import { repair } from "./recipe/repair.js";
import { PACKAGE_INSIDE } from "./sandbox.js";
import { listOf } from "./unread.js";
import { isSystemFile } from "./view.js";
import { isWithin, onDisk, statIfAny, type TreeEntry } from "./work/tree.js";
import { filesOfCommand, filesOfWork, watchFiles } from "./watch.js";
import { type Work, WorkReader } from "./work/work.js";
import { unpack } from "./work/uploads.js";

const LOG_LINES_SHOWN = 40;
const PATIENCE: TimeLimits = { startTime: 30, moveTime: 10 };

type LaunchOptions = Confinement & Partial<TimeLimits>;

/** An agent that has been found, and built if it needs that. */
export interface LaunchedAgent extends AgentCommand {
  /** The user's own file, if that plays under the name of a bundled agent. */
  readonly standIn?: string;
  /** The files of its code. */
  files(): string[];
  /** Whether its files have changed since it was prepared. */
  hasChanged(): boolean;
  /** Finds and builds it anew. Throws `InputError` if that fails, and then this one still works. */
  prepareAgain(): Promise<LaunchedAgent>;
}

/** A command runs where it is, unless it is sandboxed. Source, a folder or an archive runs as a copy. */
export async function launchAgent(
  words: readonly string[],
  options: LaunchOptions = {},
): Promise<LaunchedAgent> {
  checkConfinement(options);
  const standIn = ownVersionOf(words[0]);
  const name = standIn ?? words[0];
  const found = standIn ? undefined : lookUpAgent(words);
  const command = found && !needsPreparing(found) ? found : undefined;
  if (!command && !isWork(name)) throw notFound(name);
  const files = (): string[] => (command ? filesOfCommand(command) : filesOfWork(name));
  const hasChanged = watchFiles(files);
  const program = await (command
    ? fromCommand(command, options)
    : fromWork(name, words.slice(1), options));
  const prepareAgain = (): Promise<LaunchedAgent> => launchAgent(words, options);
  const bundled = command?.bundled ?? false;
  return { ...program, words, bundled, standIn, files, hasChanged, prepareAgain };
}

/** For the name of a bundled agent, the user's own work of that name in the current folder, if there is any. */
function ownVersionOf(name: string): string | undefined {
  if (!BUNDLED.includes(name) || isExecutable(name)) return undefined;
  const own = readdirSync(".").filter(
    (file) => file.toLowerCase().replace(/(\.tar)?\.\w+$/, "") === name && isWork(file),
  );
  const sources = own.filter((file) => languageOf(file));
  const choices = sources.length > 0 ? sources : own;
  if (choices.length <= 1) return choices[0] && `./${choices[0]}`;
  const message = `${name} could be ${listOf(choices.map(printable))}: name one of them`;
  throw new InputError("ambiguous", message);
}

/** A run bit is no use on source without a `#!` line, or on a `#!` line with a Windows line end. */
function needsPreparing({ file, words, bundled }: AgentCommand): boolean {
  if (bundled || resolve(words[0]) !== file) return false;
  const start = readStart(file);
  if (isScript(start)) return !/^#![^\r\n]*(\n|$)/.test(start);
  return binaryKind(start) !== "native" && isWork(file);
}

function isWork(path: string): boolean {
  const stats = statIfAny(path);
  if (!stats?.isFile()) return stats?.isDirectory() ?? false;
  const start = readStart(path);
  const isProgram = isScript(start) || binaryKind(start) || RUN_FILE.test(path);
  return Boolean(isProgram || languageOf(path) || ARCHIVE.test(path) || /\.jar$/i.test(path));
}

async function fromWork(
  path: string,
  args: readonly string[],
  options: LaunchOptions,
): Promise<Program> {
  const refuse = (error: unknown, log = ""): never => {
    if (!(error instanceof InputError)) throw error;
    const heading = `cannot run the agent ${quote(path, 200)}: ${error.message}`;
    const lines = [heading, ...log.split("\n", LOG_LINES_SHOWN)];
    throw new InputError(error.code, lines.join("\n").trimEnd());
  };
  const { work, only } = await readWork(path, options).catch(refuse);
  const choice = await choose(repair(work), { ...PATIENCE, ...options, only, args });
  return "error" in choice ? refuse(choice.error, choice.chosen?.build.log) : choice.program;
}

async function readWork(
  path: string,
  options: Confinement,
): Promise<{ work: Work } & Pick<ChoiceOptions, "only">> {
  const entry = onFile("read", path, () => onDisk(path));
  if (entry.kind === "folder" || ARCHIVE.test(path)) {
    const reader = new WorkReader();
    const files = await reader.read(entry.kind === "folder" ? entriesOf(path, options) : [entry]);
    return { work: await unpack(reader, files) };
  }
  // A run file speaks for its folder, and a foreign binary is built again from the source in it.
  const isWhole = binaryKind(readStart(path)) === "foreign" || RUN_FILE.test(path);
  const work = await readAround(path, options, isWhole);
  return { work, only: isWhole ? undefined : ({ path, label = path }) => label === entry.name };
}

async function fromCommand(command: AgentCommand, options: Confinement): Promise<Program> {
  if (!options.sandbox) return confine(command, options);
  const build = new Build(await commandPlan(command, options), options, command.bundled);
  const [start] = await build.follow();
  return build.program(start);
}

/** For the sandbox: a command as it stands, in a copy of the folder of the file that it runs. */
async function commandPlan(command: AgentCommand, options: Confinement): Promise<Plan> {
  const { file, args, words, bundled } = command;
  const steps = { folder: ".", build: [] };
  if (bundled) {
    const script = join(PACKAGE_INSIDE, "dist/bin", basename(args[0]));
    return { ...steps, files: [], start: ["node", script, ...args.slice(1)] };
  }
  const isNode = realpathSync(file) === realpathSync(process.execPath);
  const isOwn = !isNode && resolve(words[0]) === file && !isInstalled(file);
  const script = isOwn ? file : args.find((word) => statIfAny(word)?.isFile());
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
async function readAround(path: string, options: Confinement, whole: boolean): Promise<Work> {
  const [folder, file] = [resolve(dirname(path)), onDisk(path)];
  const others = entriesOf(folder, options).filter(({ name }) => name !== file.name);
  try {
    if (whole && !isShared(folder)) return await new WorkReader().read([file, ...others]);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  const visible = others.filter(({ name }) => !name.startsWith("."));
  return readWithNamed(file, visible);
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
