import { plainAgent } from "../../maze/agent/plain.js";
import type { Parameters } from "../../maze/rules/parameters.js";
import { parametersFor, SETS } from "../../maze/rules/sets.js";
import { inProcess } from "../../maze/referee/channel.js";
import { type ContestCase, makeContestCase } from "../../maze/formats/contest-case.js";
import { DEFAULT_RUN, type Run, seedsOf } from "../../maze/judging/run.js";
import { playGame } from "../../maze/referee/match.js";
import type { Files } from "../../node/files/folders.js";
import type { Contents } from "./layout.js";

/** A maze with a short game, so that all of it fits into the statement. */
const SAMPLE = parametersFor("standard", 169);
/** Over three times what the accepted submission takes on a slow, busy core under Node 18. */
const SECONDS_PER_100_MAZES = 30;

/** One secret test of standard mazes. The standard set's pass marks are scaled to their number. */
export async function mazeContents(run: Run): Promise<Contents> {
  const { standard } = SETS;
  const secret = {
    escapes: Math.ceil((standard.escapes * run.mazes) / standard.mazes),
    moves: Math.floor((standard.moves * run.mazes) / standard.mazes),
    mazes: Array.from(seedsOf(run), (seed) => parametersFor("standard", seed)),
  };
  const sample = { escapes: 0, moves: DEFAULT_RUN.maxMoves, mazes: [SAMPLE] };
  const transcript = await transcriptOf(SAMPLE);
  return {
    sample: { ...filesOf("01", sample), "01.interaction": transcript },
    shown: [{ "you read the lines after <, and write those after >": transcript }],
    // DOMjudge serves no samples of an interactive problem.
    attachments: { "sample-interaction.txt": transcript },
    seconds: Math.ceil((SECONDS_PER_100_MAZES * run.mazes) / 100),
    secret: filesOf("01", secret),
    wrong: "wanderer",
  };
}

function filesOf(name: string, contestCase: ContestCase): Files {
  // The format wants an answer file, though the validator needs none.
  return { [`${name}.in`]: makeContestCase(contestCase), [`${name}.ans`]: "" };
}

async function transcriptOf(parameters: Parameters): Promise<string> {
  const agent = plainAgent();
  let transcript = "";
  const hear = (line: string): string | undefined => {
    const reply = agent.hear(line);
    transcript += reply === undefined ? `<${line}\n` : `<${line}\n>${reply.split(" ")[0]}\n`;
    return reply;
  };
  await playGame(
    { parameters },
    inProcess(() => ({ hear })),
    DEFAULT_RUN,
  );
  return transcript;
}
