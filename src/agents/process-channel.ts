import { setImmediate as afterPolling } from "node:timers/promises";
import { messageOf } from "../base/errors.js";
import { AgentFault, type Channel } from "../maze/referee/channel.js";
import { AgentProcess, type ProcessOptions } from "./agent-process.js";
import { OutOfFiles, type Program } from "../system/process/start.js";

/** Seconds for an agent to finish by itself at the end of its input. */
const GRACE = 1;
/** A restarted agent hears this many of the latest `p` lines again. */
const PARAMETER_LINES = 100;
/** Of one move's standard error, this many of the last lines are kept. */
const KEPT_LINES = 40;

/** A channel to a program, which is started when a line is first sent, and anew after a `reset`. */
export class ProcessChannel implements Channel {
  /** The running process, or why there can be none. Undefined until it is needed. */
  private agent: AgentProcess | AgentFault | undefined;
  private closing: Promise<string | undefined> | undefined;
  private parameters: string[] = [];
  /** The standard error of the last move, and how many lines it had in all. */
  private errors: string[] = [];
  private errorCount = 0;
  /** Starts as the option of that name, and may be turned off for games that nobody will step through. */
  keepErrors: boolean;
  /** With `keepErrors`: whether a move is under way, so that standard error is kept with it. */
  asking = false;

  constructor(
    private program: Program,
    private readonly options: ProcessOptions,
  ) {
    this.keepErrors = options.keepErrors ?? false;
  }

  tell(line: string): void {
    const agent = this.running();
    if (agent instanceof AgentProcess) agent.conversation.tell(line);
    if (line[0] === "p") this.parameters = [...this.parameters, line].slice(-PARAMETER_LINES);
  }

  ask(sight: string): Promise<string> {
    const agent = this.running();
    const reply = agent instanceof AgentProcess ? agent.ask(sight) : Promise.reject(agent);
    if (!this.keepErrors) return reply;
    this.asking = true;
    // What the agent wrote before its reply is in the other pipe by now, but may not have been read.
    return reply.finally(() => afterPolling().then(() => (this.asking = false)));
  }

  takeErrors(): readonly string[] {
    const { errors, errorCount } = this;
    if (errorCount === 0) return errors;
    [this.errors, this.errorCount] = [[], 0];
    if (errorCount === errors.length) return errors;
    return [`(only the last ${KEPT_LINES} of ${errorCount} lines are kept)`, ...errors];
  }

  /** Stops the running agent. The next line starts this program instead. */
  replace(program: Program): void {
    this.reset();
    this.program = program;
  }

  reset(): void {
    if (this.closing) return;
    if (this.agent instanceof AgentProcess) this.agent.kill("was stopped before it replied");
    this.agent = undefined;
  }

  close(): Promise<string | undefined> {
    return (this.closing ??= this.end());
  }

  private async end(): Promise<string | undefined> {
    const { agent } = this;
    this.agent = new AgentFault("was stopped");
    if (!(agent instanceof AgentProcess)) return undefined;
    await agent.endInput(GRACE);
    return agent.conversation.surplus;
  }

  private running(): AgentProcess | AgentFault {
    return (this.agent ??= this.start());
  }

  private keepError(line: string): boolean {
    if (this.asking) {
      this.errorCount++;
      if (this.errors.push(line) > KEPT_LINES) this.errors.shift();
    }
    return this.options.hearError?.(line) ?? false;
  }

  private start(): AgentProcess | AgentFault {
    const { options } = this;
    const hearError = options.keepErrors ? this.keepError.bind(this) : options.hearError;
    try {
      const agent = new AgentProcess(this.program, { ...options, hearError });
      for (const line of this.parameters) agent.conversation.tell(line);
      return agent;
    } catch (error) {
      if (error instanceof OutOfFiles) throw error;
      return new AgentFault(`could not be started: ${messageOf(error)}`);
    }
  }
}
