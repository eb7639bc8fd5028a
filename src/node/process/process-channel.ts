import { messageOf } from "../../base/errors.js";
import { AgentFault, type Channel } from "../../maze/referee/channel.js";
import type { AgentCommand } from "./agent-lookup.js";
import { AgentProcess, type ProcessOptions } from "./agent-process.js";

/** Seconds for an agent to finish by itself at the end of its input. */
const GRACE = 1;
/** A restarted agent hears this many of the latest `p` lines again. */
const PARAMETER_LINES = 100;

/** A channel to a program. It is started by the first line, and again after each `reset`. */
export class ProcessChannel implements Channel {
  private life: AgentProcess | AgentFault | undefined;
  private closing: Promise<string | undefined> | undefined;
  private parameters: string[] = [];

  constructor(
    private readonly command: AgentCommand,
    private readonly options: ProcessOptions,
  ) {}

  tell(line: string): void {
    const life = this.running();
    if (life instanceof AgentProcess) life.conversation.tell(line);
    if (line[0] === "p") this.parameters = [...this.parameters, line].slice(-PARAMETER_LINES);
  }

  ask(sight: string): Promise<string> {
    const life = this.running();
    return life instanceof AgentProcess ? life.ask(sight) : Promise.reject(life);
  }

  reset(): void {
    if (this.closing) return;
    if (this.life instanceof AgentProcess) this.life.kill("was stopped before it replied");
    this.life = undefined;
  }

  close(): Promise<string | undefined> {
    return (this.closing ??= this.end());
  }

  private async end(): Promise<string | undefined> {
    const { life } = this;
    this.life = new AgentFault("was stopped");
    if (!(life instanceof AgentProcess)) return undefined;
    await life.endInput(GRACE);
    return life.conversation.surplus;
  }

  private running(): AgentProcess | AgentFault {
    return (this.life ??= this.start());
  }

  private start(): AgentProcess | AgentFault {
    try {
      const life = new AgentProcess(this.command, this.options);
      for (const line of this.parameters) life.conversation.tell(line);
      return life;
    } catch (error) {
      return new AgentFault(`could not be started: ${messageOf(error)}`);
    }
  }
}
