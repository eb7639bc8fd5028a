/** `--sandbox`, `--wrap` and `--memory-limit`, as they apply to one program. */
import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../../base/errors.js";
import { printable, quote } from "../../base/text.js";
import { isExecutable, onPath, splitCommand } from "../process/agent-lookup.js";
import type { Program, Wrapper } from "../process/start.js";
import { checkSandbox, sandboxHas } from "./sandbox.js";

export interface Confinement {
  readonly sandbox?: boolean;
  readonly wrap?: string;
  /** Megabytes. */
  readonly memoryLimit?: number;
  /** Paths that the sandbox must not show, wherever they lie. */
  readonly hidden?: readonly string[];
}

/** Throws if the sandbox or the wrapper cannot start, which is no agent's fault. */
export function checkConfinement({ sandbox, wrap }: Confinement): void {
  if (sandbox) checkSandbox();
  if (wrap !== undefined) hostWrapper(wrap);
}

/** Whether a program can be started where agents run. What a wrapper offers is unknown. */
export function hasProgram({ sandbox, wrap }: Confinement, name: string): boolean {
  if (sandbox) return sandboxHas(name);
  if (name.includes("/")) return isExecutable(name);
  return name === "node" || wrap !== undefined || onPath(name) !== undefined;
}

/** The error for a program that is not installed. One in the agent's own folder is not looked for. */
export function missingTool(options: Confinement, name: string): InputError | undefined {
  if (name.startsWith("./") || hasProgram(options, name)) return undefined;
  const where = options.sandbox ? "under /usr, where the sandbox looks" : "on this machine";
  return new InputError("no-tool", `it needs ${printable(name)}, which is not installed ${where}`);
}

/** The host's command goes outermost, so that it can be one that the sandbox would not show. */
export function confine(program: Program, options: Confinement, sandbox?: Wrapper): Program {
  const { wrap, memoryLimit } = options;
  const wrappers = [
    memoryLimit === undefined ? undefined : heapLimits(memoryLimit),
    sandbox,
    wrap === undefined ? undefined : hostWrapper(wrap),
  ].filter((wrapper) => wrapper !== undefined);
  return { ...program, wrappers, memoryLimit, signalsAsCodes: sandbox !== undefined };
}

/**
 * Java and Node size their heaps by the machine's memory, and would pass the limit with garbage
 * alone. This tells them the limit, less what the runtime itself takes.
 */
function heapLimits(megabytes: number): Wrapper {
  const heap = Math.max(16, Math.floor(Math.min(0.85 * megabytes, megabytes - 64)));
  const young = Math.min(16, Math.ceil(megabytes / 64));
  const settings = [
    `JAVA_TOOL_OPTIONS=-Xmx${heap}m`,
    `NODE_OPTIONS=--max-old-space-size=${heap} --max-semi-space-size=${young}`,
  ];
  // `env` would take a path with `=` in it for one more setting, so a shell starts the program.
  const script = 'export "$1" "$2"; shift 2; exec "$@"';
  return ({ file, args, cwd }) => ({
    file: "/bin/sh",
    args: ["-c", script, "sh", ...settings, file, ...args],
    cwd,
  });
}

/** Files are named by absolute paths, since the command starts in the agent's folder. */
function hostWrapper(command: string): Wrapper {
  const [name = "", ...rest] = splitCommand(command);
  const program = name.includes("/") ? undefined : onPath(name);
  if (program === undefined && !isExecutable(name)) {
    throw new InputError("wrap", `--wrap cannot run ${quote(name, 200)}: no such executable`);
  }
  const words = rest.map((word) =>
    existsSync(word) && statSync(word).isFile() ? resolve(word) : word,
  );
  return ({ file, args, cwd }) => ({
    file: program ?? resolve(name),
    args: [...words, file, ...args],
    cwd,
  });
}
