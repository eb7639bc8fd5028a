import { plainAgent } from "../../maze/agent/plain.js";
import type { GeneratedSetup } from "../../maze/formats/setup.js";
import type { Layout } from "../../maze/rules/layouts/layout.js";
import { parametersFor, SETS } from "../../maze/rules/sets.js";
import { inProcess } from "../../maze/referee/channel.js";
import { type ContestCase, makeContestCase } from "../../maze/formats/contest-case.js";
import { DEFAULT_RUN, type Run, seedsOf } from "../../maze/judging/run.js";
import { playGame } from "../../maze/referee/match.js";
import type { Files } from "../../system/files/folders.js";
import type { Contents } from "./layout.js";

/** For the statement: the seed of a game short enough to print, and where corridors lie. */
const STATED: Readonly<Record<Layout, { sampleSeed: number; corridors: string }>> = {
  lattice: {
    sampleSeed: 169,
    corridors: "every second row and column, inside a rectangular corridor that frames them",
  },
  shifted: {
    sampleSeed: 489,
    corridors: "any row or column, inside a rectangular corridor that frames them",
  },
  loops: { sampleSeed: 78, corridors: "the outlines of overlapping rectangles" },
};
/** Over three times what the accepted submission takes on a slow, busy core under Node 18. */
const SECONDS_PER_100_MAZES = 30;

/** One secret test of standard mazes. The standard set's pass marks are scaled to their number. */
export async function mazeContents(run: Run): Promise<Contents> {
  const { standard } = SETS;
  const { layout } = run;
  const { sampleSeed, corridors } = STATED[layout];
  const parameters = parametersFor("standard", sampleSeed);
  const secret = {
    layout,
    escapes: Math.ceil((standard.escapes * run.mazes) / standard.mazes),
    moves: Math.floor((standard.moves * run.mazes) / standard.mazes),
    mazes: Array.from(seedsOf(run), (seed) => parametersFor("standard", seed)),
  };
  const sample = { escapes: 0, moves: DEFAULT_RUN.maxMoves, layout, mazes: [parameters] };
  const transcript = await transcriptOf({ parameters, layout });
  return {
    sample: { ...filesOf("01", sample), "01.interaction": transcript },
    shown: [{ "you read the lines after <, and write those after >": transcript }],
    // DOMjudge serves no samples of an interactive problem.
    attachments: { "sample-interaction.txt": transcript },
    seconds: Math.ceil((SECONDS_PER_100_MAZES * run.mazes) / 100),
    secret: filesOf("01", secret),
    wrong: "wanderer",
    marks: { CORRIDORS: corridors },
  };
}

function filesOf(name: string, contestCase: ContestCase): Files {
  // The format wants an answer file, though the validator needs none.
  return { [`${name}.in`]: makeContestCase(contestCase), [`${name}.ans`]: "" };
}

async function transcriptOf(setup: GeneratedSetup): Promise<string> {
  const agent = plainAgent();
  let transcript = "";
  const hear = (line: string): string | undefined => {
    const reply = agent.hear(line);
    transcript += reply === undefined ? `<${line}\n` : `<${line}\n>${reply.split(" ")[0]}\n`;
    return reply;
  };
  await playGame(
    setup,
    inProcess(() => ({ hear })),
    DEFAULT_RUN,
  );
  return transcript;
}
