#!/usr/bin/env node
import { BUNDLED_AGENTS } from "../../maze/agent/bundled.js";
import { defineCommand, runProgram } from "../program.js";
import { serveAgent } from "../serve-agent.js";

await runProgram(
  defineCommand(
    "escape2",
    "The strongest maze agent. It reads sight lines on standard input and answers each with a move.",
    "maze2 escape2",
    "getaway judge -- escape2 --plain",
  )
    .option("--plain", "play as the plain agent, the yardstick for judging")
    .action(({ plain }: { plain?: boolean }) =>
      serveAgent(BUNDLED_AGENTS[plain ? "escape2 --plain" : "escape2"]()),
    ),
);
