import { messageOf } from "../../base/errors.js";
import { AgentFault, type Channel } from "../../maze/referee/channel.js";
import { AgentProcess, type ProcessOptions } from "./agent-process.js";
import type { Program } from "./start.js";

/** Seconds for an agent to finish by itself at the end of its input. */
const GRACE = 1;
/** A restarted agent hears this many of the latest `p` lines again. */
const PARAMETER_LINES = 100;

/** A channel to a program, which is started when a line is first sent, and anew after a `reset`. */
export class ProcessChannel implements Channel {
  /** The running process, or why there can be none. Undefined until it is needed. */
  private agent: AgentProcess | AgentFault | undefined;
  private closing: Promise<string | undefined> | undefined;
  private parameters: string[] = [];

  constructor(
    private readonly program: Program,
    private readonly options: ProcessOptions,
  ) {}

  tell(line: string): void {
    const agent = this.running();
    if (agent instanceof AgentProcess) agent.conversation.tell(line);
    if (line[0] === "p") this.parameters = [...this.parameters, line].slice(-PARAMETER_LINES);
  }

  ask(sight: string): Promise<string> {
    const agent = this.running();
    return agent instanceof AgentProcess ? agent.ask(sight) : Promise.reject(agent);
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

  private start(): AgentProcess | AgentFault {
    try {
      const agent = new AgentProcess(this.program, this.options);
      for (const line of this.parameters) agent.conversation.tell(line);
      return agent;
    } catch (error) {
      return new AgentFault(`could not be started: ${messageOf(error)}`);
    }
  }
}
