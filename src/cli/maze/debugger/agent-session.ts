import type { LaunchedAgent } from "../../../agents/launch/launch.js";
import type { ProcessOptions } from "../../../agents/agent-process.js";
import { ProcessChannel } from "../../../agents/process-channel.js";
import { warn } from "./screen.js";

/** Lines of standard error that one command shows as they come. A terminal gets half a screen. */
const SHOWN_LINES = process.stderr.isTTY ? 20 : 200;

/** The debugger's agent: it is restarted when its files change, and its standard error is routed. */
export class AgentSession {
  readonly channel: ProcessChannel;
  /** Whether frames are being shown. Each then shows its own move's standard error. */
  framed = false;
  private room = SHOWN_LINES;
  private warnedOfChange = false;

  constructor(
    private agent: LaunchedAgent,
    options: ProcessOptions,
  ) {
    const hearError = (line: string): boolean => this.hearError(line);
    this.channel = new ProcessChannel(agent, { ...options, hearError, keepErrors: true });
  }

  /** Call before each command that talks to the agent. */
  routeErrors(framed: boolean): void {
    this.framed = framed;
    this.room = SHOWN_LINES;
  }

  /** Call before a new game. Throws `InputError` if the changed agent cannot be built. */
  async refresh(): Promise<void> {
    if (!this.agent.hasChanged()) return;
    this.agent = await this.agent.prepareAgain();
    this.channel.replace(this.agent);
    this.warnedOfChange = false;
    const { bundled, words } = this.agent;
    const which = bundled ? `the bundled agent ${words[0]} plays, not yours` : "it is restarted";
    warn(`The agent's files have changed, so ${which}.`);
  }

  /** Call before going on with a game, which a new process could not take over. */
  warnIfChanged(): void {
    if (this.warnedOfChange || !this.agent.hasChanged()) return;
    this.warnedOfChange = true;
    warn("The agent's files have changed. The old one ends this game; m, l or j restarts.");
  }

  /** Returns whether the user gets to see the line. */
  private hearError(line: string): boolean {
    if (this.framed && this.channel.asking) return true;
    if (this.room === 0) return false;
    warn(`agent: ${line}`);
    if (--this.room === 0) {
      warn(`agent: (no more is shown after ${SHOWN_LINES} lines; each frame shows its own)`);
    }
    return true;
  }
}
