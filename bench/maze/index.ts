/** The speed of the engine, of judging over pipes, and of judging on two threads. */
import { execFileSync, spawn } from "node:child_process";
import { plainAgent } from "../../src/maze/agent/plain.js";
import {
  type Game,
  look,
  parseReply,
  play,
  type Reply,
  reset,
  step,
} from "../../src/maze/index.js";
import { DEFAULT_RUN, seedsOf } from "../../src/maze/judging/run.js";
import { launchAgent } from "../../src/agents/launch/launch.js";
import { judgeAgent } from "../../src/agents/judging/pool.js";
import { packagePath } from "../../src/system/package.js";

const ECHO = [process.execPath, packagePath("bench/maze/echo.mjs")];

/** Moves a second. Noise only ever slows a run, so the contenders take turns and each keeps its best. */
async function bestRates(
  rounds: number,
  ...contenders: (() => number | Promise<number>)[]
): Promise<number[]> {
  const rates = contenders.map(() => 0);
  for (let round = 0; round < rounds; round++) {
    for (const [index, makeMoves] of contenders.entries()) {
      const start = performance.now();
      const moves = await makeMoves();
      rates[index] = Math.max(rates[index], (1000 * moves) / (performance.now() - start));
    }
  }
  return rates;
}

interface Recording {
  readonly start: Game;
  readonly replies: readonly Reply[];
}

/** Real games, so that the engine meets chases, hurls and jugs as often as it does in use. */
function recordGames(): Promise<Recording[]> {
  return Promise.all(
    Array.from({ length: 200 }, async (_, index) => {
      const parameters = { monsters: 5, jugs: 5, flask: 0, refill: 2, seed: index + 1 };
      const { replies } = await play(plainAgent(), parameters);
      return { start: reset(parameters), replies: replies.map(parseReply) };
    }),
  );
}

function replayAll(recordings: readonly Recording[], looking: boolean): number {
  let [moves, seen] = [0, 0];
  while (moves < 200_000) {
    for (const { start, replies } of recordings) {
      let game = start;
      for (const reply of replies) {
        if (looking) seen += look(game).rays[reply.step].length;
        game = step(game, reply);
      }
      moves += game.moves;
    }
  }
  // Use the result, so that the JIT cannot optimise the calls of `look` away.
  if (looking && seen === 0) throw new Error("nothing was seen");
  return moves;
}

/** Round trips with nothing between a reply and the next line. */
function bareEcho(trips: number): Promise<number> {
  const child = spawn(ECHO[0], ECHO.slice(1));
  const ask = (): unknown => child.stdin.write("W13EW4E\n");
  let made = 0;
  child.stdout.on("data", () => (++made < trips ? ask() : child.stdin.end()));
  ask();
  return new Promise((resolve) => child.on("close", () => resolve(made)));
}

/** The moves that an agent makes on the standard set. */
async function judged(agent: string[], jobs: number): Promise<number> {
  let moves = 0;
  await judgeAgent(
    await launchAgent(agent),
    { jobs, moveTime: 10, startTime: 30 },
    {
      run: DEFAULT_RUN,
      seeds: seedsOf(DEFAULT_RUN),
      onGame(_, game) {
        if (game.fault !== undefined) throw new Error(game.fault);
        moves += game.moves;
      },
    },
  );
  return moves;
}

/** The whole command on 200 mazes, so that checking and starting the sandbox count too. */
function judgedByCommand(agent: string[], ...options: string[]): number {
  const args = [
    packagePath("dist/bin/getaway.cjs"),
    "judge",
    "--mazes",
    "200",
    "--json",
    ...options,
    "--",
    ...agent,
  ];
  const output = execFileSync(process.execPath, args, { encoding: "utf8", stdio: "pipe" });
  return (JSON.parse(output) as { moves: number }).moves;
}

/** The trivial agent is the worst case, as the sandbox's cost lies in starting it. */
export async function benchSandbox(): Promise<void> {
  const [open, sandboxed] = await bestRates(
    7,
    () => judgedByCommand(ECHO),
    () => judgedByCommand(ECHO, "--sandbox"),
  );
  const cost = `${(100 * (open / sandboxed - 1)).toFixed(1)}% more time than ${whole(open)} without`;
  console.log(`Sandbox, trivial subprocess on 200 mazes: ${whole(sandboxed)} moves/s, ${cost}`);
}

const whole = (rate: number): string => Math.round(rate).toLocaleString("en-US");

export async function benchMaze(): Promise<void> {
  const recordings = await recordGames();
  const [steps, looks] = await bestRates(
    25,
    () => replayAll(recordings, false),
    () => replayAll(recordings, true),
  );
  console.log(`Engine, 5 monsters: ${whole(steps)} moves/s; with each sight, ${whole(looks)}`);

  const trips = await judged(ECHO, 1);
  const [bare, refereed] = await bestRates(
    5,
    () => bareEcho(trips),
    () => judged(ECHO, 1),
  );
  const share = `${Math.round((100 * refereed) / bare)}% of a bare echo's ${whole(bare)}`;
  console.log(`Judge, trivial subprocess: ${whole(refereed)} moves/s, ${share}`);

  const [one, two] = await bestRates(2, ...[1, 2].map((jobs) => () => judged(["escape2"], jobs)));
  const gain = `${(two / one).toFixed(2)} times one job's ${whole(one)}`;
  console.log(`Judge, escape2 in process: two jobs make ${whole(two)} moves/s, ${gain}`);
}
