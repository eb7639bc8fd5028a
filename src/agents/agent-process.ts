import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { constants } from "node:os";
import { messageOf } from "../base/errors.js";
import { Conversation } from "../maze/referee/conversation.js";
import { ErrorLog, type ErrorOptions } from "./error-log.js";
import { systemCode } from "../system/files/errors.js";
import { type MemoryWatch, OUT_OF_MEMORY, watchMemory } from "../system/process/memory-watch.js";
import { faultInScript, killGroup, type Program, startProgram } from "../system/process/start.js";
import { Watchdog } from "../system/process/watchdog.js";

export interface ProcessOptions extends ErrorOptions {
  /** Seconds for the first reply of a process. */
  readonly startTime: number;
  /** Seconds for each later reply. */
  readonly moveTime: number;
}

/** After an agent closes its output or exits, how long to wait for the other before reporting. */
const SETTLE_MILLISECONDS = 300;
/** Bytes that may wait to be written before the agent counts as not reading them. */
const UNREAD_LIMIT = 1 << 20;

const FLUSH_ADVICE = `If it did print one, it must flush its output after every line:
  C       fflush(stdout);
  Python  print(reply, flush=True)
  Java    System.out.flush();`;

/** A running agent, with its time limits. Its first fault kills it. */
export class AgentProcess {
  readonly conversation: Conversation;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly options: ProcessOptions;
  private readonly errors: ErrorLog;
  private readonly watchdog: Watchdog;
  private readonly closed: Promise<void>;
  private readonly memory: MemoryWatch | undefined;
  /** Whether it has written that an allocation failed. */
  private outOfMemory = false;
  private asked = 0;

  constructor(
    private readonly program: Program,
    options: ProcessOptions,
  ) {
    const child = startProgram(program);
    this.child = child;
    this.options = options;
    this.errors = new ErrorLog(options);
    this.conversation = new Conversation({
      write: (text) => child.stdin.write(text),
      hangUp: () => this.release(),
    });
    this.watchdog = new Watchdog(Math.min(options.startTime, options.moveTime), () => {
      if (this.conversation.waiting) this.kill(this.describeTimeout());
    });
    this.memory = watchMemory(child.pid, program.memoryLimit, () =>
      this.kill(this.describeMemory()),
    );
    this.closed = new Promise((resolve) => child.once("close", () => resolve()));

    // A write fails if the agent exited or closed its input. The exit or the time limit reports that.
    child.stdin.on("error", () => undefined);
    child.stdout.setEncoding("utf8").on("data", (text: string) => this.conversation.hear(text));
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.errors.add(text);
      if (this.memory) this.outOfMemory ||= OUT_OF_MEMORY.test(text);
    });
    child.on("error", (error) => this.kill(cannotStart(program.file, error)));
    child.stdout.once("end", () => child.stdin.writableEnded || void this.reportEnd());
    child.once("exit", () => void this.reportEnd());
  }

  ask(sight: string): Promise<string> {
    if (this.child.stdin.writableLength > UNREAD_LIMIT) this.kill("does not read its input");
    // A short run could end before the watch's first look.
    if (this.asked === 1) this.memory?.look();
    this.watchdog.allow(this.asked++ === 0 ? this.options.startTime : this.options.moveTime);
    return this.conversation.ask(sight);
  }

  /** Closes the agent's input, and kills it after `seconds`. If it exits sooner, returns how. */
  async endInput(seconds: number): Promise<string | undefined> {
    this.conversation.end();
    this.child.stdin.end();
    await this.closedWithin(seconds * 1000);
    const ending = this.describeExit();
    this.kill("was stopped");
    return ending;
  }

  /** Ends the process and all that it started. A reply that is awaited fails with `cause`. */
  kill(cause: string): void {
    this.conversation.fail(cause);
  }

  private release(): void {
    this.watchdog.stop();
    this.memory?.stop();
    this.errors.end();
    killGroup(this.child);
    // Something that left the group may still hold the pipes.
    for (const pipe of this.child.stdio) pipe?.destroy();
  }

  private closedWithin(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => setImmediate(resolve), milliseconds);
      void this.closed.then(() => clearTimeout(timer)).then(resolve);
    });
  }

  private async reportEnd(): Promise<void> {
    this.watchdog.stop();
    await this.closedWithin(SETTLE_MILLISECONDS);
    const ending = this.outOfMemory ? this.describeMemory() : this.describeExit();
    this.kill((ending ?? "closed its standard output") + this.errors.lastWords());
  }

  private describeExit(): string | undefined {
    const { exitCode, signalCode } = this.child;
    const signal = signalCode ?? (this.program.signalsAsCodes ? signalOf(exitCode) : undefined);
    if (signal !== undefined) return `crashed with signal ${signal}`;
    return exitCode === null ? undefined : `exited with code ${exitCode}`;
  }

  private describeMemory(): string {
    return `needed more than the memory limit of ${this.program.memoryLimit} MB (--memory-limit)`;
  }

  private describeTimeout(): string {
    const first = this.asked === 1;
    const limit = first
      ? `the start time of ${this.options.startTime} s (--start-time)`
      : `the move time of ${this.options.moveTime} s (--move-time)`;
    const unfinished = this.conversation.unfinishedLine();
    if (unfinished) return `${unfinished} within ${limit}`;
    return `gave no reply within ${limit}${first ? `\n${FLUSH_ADVICE}` : ""}`;
  }
}

function signalOf(exitCode: number | null): string | undefined {
  return Object.entries(constants.signals).find(([, number]) => 128 + number === exitCode)?.[0];
}

function cannotStart(file: string, error: unknown): string {
  const causes: Record<string, string | undefined> = {
    ENOENT: faultInScript(file) ?? "it, or a library that it needs, was not found",
    EAGAIN: "the machine allows no more processes; lower --jobs",
  };
  return `could not be started: ${causes[systemCode(error) ?? ""] ?? messageOf(error)}`;
}
