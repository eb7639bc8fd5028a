import { setTimeout as sleep } from "node:timers/promises";
import type { Channel } from "../../maze/referee/channel.js";
import { askQuestion, type Question, QUESTIONS } from "../../maze/referee/exam.js";
import type { AgentCommand } from "../../agents/agent-lookup.js";
import { AgentProcess, type ProcessOptions } from "../../agents/agent-process.js";
import { defineCommand, EXIT } from "../program.js";
import { colorsFor, print } from "../terminal.js";
import { AGENT_HELP, agentFrom, showAgentError, withAgentOptions } from "./options.js";

/** A pause before each sight line, so that an extra line arrives first and is not taken for a reply. */
const PAUSE_MILLISECONDS = 15;
/** The same before the first, so that what the agent prints as it starts arrives too. */
const FIRST_PAUSE_MILLISECONDS = 300;
const EXIT_SECONDS = 3;

export const command = withAgentOptions(
  defineCommand(
    "check-agent",
    "Examine how an agent handles the protocol, and say what is wrong.",
    "getaway check-agent -- python3 agent.py",
  )
    .usage("[options] -- AGENT...")
    .argument("[AGENT...]", AGENT_HELP),
).action(async (words: string[], options: ProcessOptions) => {
  const passed = await examine(await agentFrom(words, options), options);
  print(passed ? "The agent follows the protocol." : "Fix this, and run the check again.");
  process.exitCode = passed ? EXIT.ok : EXIT.checkFailed;
});

/** Stops at the first fault, since later ones would mostly follow from it. */
async function examine(agent: AgentCommand, options: ProcessOptions): Promise<boolean> {
  const running = new AgentProcess(agent, { ...options, showError: showAgentError });
  for (const question of QUESTIONS) {
    if (!mark(question.topic, await faultIn(question, running))) return false;
  }
  return mark(
    "the end of input",
    await faultAtEnd(running, Math.min(EXIT_SECONDS, options.moveTime)),
  );
}

async function faultIn(question: Question, running: AgentProcess): Promise<string | undefined> {
  const told: string[] = [];
  let pause = question === QUESTIONS[0] ? FIRST_PAUSE_MILLISECONDS : PAUSE_MILLISECONDS;
  const channel: Channel = {
    tell(line) {
      told.push(JSON.stringify(line));
      running.conversation.tell(line);
    },
    async ask(sight) {
      await sleep(pause);
      pause = PAUSE_MILLISECONDS;
      running.conversation.refuseEarlyOutput();
      return running.ask(sight);
    },
    reset: () => running.kill("was stopped"),
    close: () => Promise.resolve(undefined),
  };
  const fault = await askQuestion(question, channel);
  return fault && `${fault}\nBesides sight lines, this part sent ${told.join(", ")}.`;
}

async function faultAtEnd(running: AgentProcess, seconds: number): Promise<string | undefined> {
  const ending = await running.endInput(seconds);
  if (running.conversation.surplus) return `the agent ${running.conversation.surplus}`;
  if (ending === "exited with code 0") return undefined;
  const what = ending ?? `was still running after ${seconds} s`;
  return `the agent ${what}; at the end of its input it must exit, with code 0`;
}

function mark(topic: string, fault: string | undefined): boolean {
  const { green, red } = colorsFor(process.stdout);
  print(`${fault ? red("FAIL") : green("ok  ")} ${topic}`);
  if (fault) print(fault.replace(/^/gm, "     "));
  return !fault;
}
