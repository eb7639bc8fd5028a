#!/usr/bin/env node
import { sampleAgent } from "../../maze/agent/sample.js";
import { defineCommand, runProgram } from "../program.js";
import { serveAgent } from "../serve-agent.js";

await runProgram(
  defineCommand(
    "sample_escape2",
    "A naive maze agent. It reads sight lines on standard input and answers each with a move.",
    "maze2 sample_escape2",
  ).action(() => serveAgent(sampleAgent())),
);
