/** Runs someone's program on one input, within a time limit. */
import { InputError } from "../../base/errors.js";
import { decodeText } from "../../base/encoding.js";
import { quote } from "../../base/text.js";
import { systemCode } from "../files/errors.js";
import { watchMemory } from "./memory-watch.js";
import { faultInScript, killGroup, type Program, startProgram } from "./start.js";

export interface Run {
  readonly output: string;
  /** The start of its standard error. */
  readonly errors: string;
  /** Set if the program crashed, exited with an error or passed a limit. */
  readonly failure?: string;
  readonly seconds: number;
}

const MOST_OUTPUT_MEGABYTES = 64;
const ERROR_CHARACTERS_KEPT = 20_000;
/** How long a process that left the group may hold the pipes open after the program's end. */
const GRACE_MILLISECONDS = 1000;

export function runOnce(program: Program, input: string, timeLimit: number): Promise<Run> {
  const started = Date.now();
  const child = startProgram(program);
  const chunks: Buffer[] = [];
  let bytes = 0;
  let errors = "";
  let failure: string | undefined;
  const stop = (why?: string): void => {
    failure ??= why;
    killGroup(child);
    child.stdout.destroy();
    child.stderr.destroy();
  };
  let timer = setTimeout(() => stop(`over the time limit of ${timeLimit} s`), timeLimit * 1000);
  const memory = watchMemory(child.pid, program.memoryLimit, () =>
    stop(`over the memory limit of ${program.memoryLimit} MB`),
  );
  child.stdout.on("data", (chunk: Buffer) => {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > MOST_OUTPUT_MEGABYTES << 20) stop(`over ${MOST_OUTPUT_MEGABYTES} MB of output`);
  });
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    if (errors.length < ERROR_CHARACTERS_KEPT) errors += text;
  });
  // A program need not read all of its input.
  child.stdin.on("error", () => {}).end(input);
  child.once("exit", () => {
    memory?.stop();
    clearTimeout(timer);
    timer = setTimeout(stop, GRACE_MILLISECONDS);
  });
  return new Promise<Run>((resolve, reject) => {
    child.once("error", (error) =>
      reject(cannotStart(program.file, systemCode(error) ?? error.message)),
    );
    child.once("close", (code, signal) => {
      // With `#!/usr/bin/env`, it is `env` that fails to find the interpreter.
      if (code === 127 && faultInScript(program.file)) reject(cannotStart(program.file, "ENOENT"));
      resolve({
        output: decodeText(Buffer.concat(chunks)),
        errors,
        failure: failure ?? (code === 0 ? undefined : describeCrash(code, signal, errors)),
        seconds: (Date.now() - started) / 1000,
      });
    });
  }).finally(() => clearTimeout(timer));
}

function describeCrash(code: number | null, signal: string | null, errors: string): string {
  const how = code === null ? `killed by ${signal}` : `exit code ${code}`;
  const said = errors.trim().replace(/\s+/g, " ");
  return said === "" ? how : `${how}, after ${quote(said, 300)}`;
}

function cannotStart(name: string, code: string): InputError {
  const causes: Record<string, string | undefined> = {
    ENOENT: faultInScript(name) ?? `not found${adviceOnFinding(name)}`,
    EACCES: "it is not executable; use chmod +x, or name its interpreter first",
  };
  return new InputError("no-command", `cannot run ${quote(name, 200)}: ${causes[code] ?? code}`);
}

function adviceOnFinding(name: string): string {
  if (name.includes(" "))
    return "; no shell is involved, so do not quote a command with its arguments";
  return name.includes("/") ? "" : "; a program in this folder needs ./ in front";
}
