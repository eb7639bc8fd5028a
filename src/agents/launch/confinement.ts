/** The sandbox, `--wrap` and `--memory-limit`, as they apply to one program. */
import { basename, resolve } from "node:path";
import { InputError, misuse } from "../../base/errors.js";
import { quote } from "../../base/text.js";
import { isExecutable, onPath, splitCommand } from "../agent-lookup.js";
import type { Program, Wrapper } from "../../system/process/start.js";
import { checkSandbox } from "./sandbox.js";
import { findTool } from "./tools.js";
import { isSystemFile } from "./view.js";
import { statIfAny } from "./work/tree.js";

/** Java allows no larger stack. */
const MOST_RUNTIME_STACK_MEGABYTES = 1024;

export interface Confinement {
  readonly sandbox?: boolean;
  readonly wrap?: string;
  /** Megabytes. */
  readonly memoryLimit?: number;
  /** Paths that the sandbox must not show, wherever they lie. */
  readonly hidden?: readonly string[];
}

/** Throws if the sandbox, the limit or the wrapper cannot work, which is no agent's fault. */
export function checkConfinement({ sandbox, wrap, memoryLimit }: Confinement): void {
  if (sandbox) checkSandbox();
  if (memoryLimit !== undefined && process.platform === "win32") {
    misuse("memory cannot be limited on Windows itself: run this under WSL 2");
  }
  if (wrap !== undefined) hostWrapper(wrap);
}

/** Whether a program can be started where agents run. What a wrapper offers is unknown. */
export function hasProgram({ sandbox, wrap }: Confinement, name: string): boolean {
  if (name.includes("/")) return sandbox ? isSystemFile(name) : isExecutable(name);
  return (wrap !== undefined && !sandbox) || findTool(name) !== undefined;
}

/** The host's command goes outermost, so that it can be one that the sandbox would not show. */
export function confine(program: Program, options: Confinement, sandbox?: Wrapper): Program {
  const { wrap, memoryLimit } = options;
  const wrappers = [
    memoryLimit === undefined ? undefined : withinMemory(memoryLimit),
    sandbox,
    wrap === undefined ? undefined : hostWrapper(wrap),
  ].filter((wrapper) => wrapper !== undefined);
  return { ...program, wrappers, memoryLimit, signalsAsCodes: sandbox !== undefined };
}

/**
 * Lets the stack use the memory limit. Java and Node size their heaps by the machine's memory, and
 * would pass the limit with garbage alone, so they are told it, less what the runtime itself takes.
 */
function withinMemory(megabytes: number): Wrapper {
  const heap = Math.max(16, Math.floor(Math.min(0.85 * megabytes, megabytes - 64)));
  const young = Math.min(16, Math.ceil(megabytes / 64));
  const stack = Math.min(heap, MOST_RUNTIME_STACK_MEGABYTES);
  const script = [
    `ulimit -S -s ${megabytes * 1024} 2>/dev/null || ulimit -S -s "$(ulimit -H -s)"`,
    `export JDK_JAVA_OPTIONS="-Xmx${heap}m -Xss${stack}m"`,
    `export NODE_OPTIONS="--max-old-space-size=${heap} --max-semi-space-size=${young}"`,
    'exec "$@"',
  ].join("; ");
  return ({ file, args, cwd }) => {
    // Node takes this option only on its command line.
    const options = basename(file) === "node" ? [`--stack-size=${stack * 1024}`] : [];
    return { file: "/bin/sh", args: ["-c", script, "sh", file, ...options, ...args], cwd };
  };
}

/** Files are named by absolute paths, since the command starts in the agent's folder. */
function hostWrapper(command: string): Wrapper {
  const [name = "", ...rest] = splitCommand(command);
  const program = name.includes("/") ? undefined : onPath(name);
  if (program === undefined && !isExecutable(name)) {
    throw new InputError("wrap", `--wrap cannot run ${quote(name, 200)}: no such executable`);
  }
  const words = rest.map((word) => (statIfAny(word)?.isFile() ? resolve(word) : word));
  return ({ file, args, cwd }) => ({
    file: program ?? resolve(name),
    args: [...words, file, ...args],
    cwd,
  });
}
