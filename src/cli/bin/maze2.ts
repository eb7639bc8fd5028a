#!/usr/bin/env node
import type { Layout } from "../../maze/rules/layouts/layout.js";
import { AgentSession } from "../maze/debugger/agent-session.js";
import { Debugger, HELP } from "../maze/debugger/debugger.js";
import { obeyInput } from "../maze/debugger/prompt.js";
import { warn } from "../maze/debugger/screen.js";
import {
  AGENT_HELP,
  agentFrom,
  type AgentOptions,
  layoutOption,
  withAgentOptions,
} from "../maze/options.js";
import { defineCommand, EXIT, runProgram } from "../program.js";

const program = withAgentOptions(
  defineCommand(
    "maze2",
    "Referee and debug a maze agent. Commands come from standard input.",
    "maze2 sample_escape2",
    "printf 'd1\\nm 5 5 0 2 1234\\nf30\\n' | maze2 python3 agent.py",
  )
    .argument("<AGENT>", AGENT_HELP)
    .argument("[ARGS...]", "its arguments")
    .addOption(layoutOption())
    .passThroughOptions()
    .addHelpText("after", `\nCommands:\n${HELP}`),
).action(async (name: string, args: string[], options: AgentOptions & { layout?: Layout }) => {
  const agent = new AgentSession(await agentFrom([name, ...args], options), options);
  await obeyInput(new Debugger(agent, options.layout).commands);
  const surplus = await agent.channel.close();
  if (surplus === undefined) return;
  warn(`Broken agent: it ${surplus}`);
  process.exitCode = EXIT.checkFailed;
});

await runProgram(program);
