/** This package's own players on a run's mazes: the baselines for points, and the moves to compare with. */
import { createHash } from "node:crypto";
import { setImmediate as afterEvents } from "node:timers/promises";
import { BUNDLED_AGENTS } from "../../maze/agent/bundled.js";
import { type Run, seedsOf, setupOf } from "../../maze/judging/run.js";
import { type Channel, inProcess } from "../../maze/referee/channel.js";
import { type Played, playGame } from "../../maze/referee/match.js";
import { judgeAgent } from "../maze/pool.js";
import { packagePath } from "../package.js";
import { bundledCommand } from "../process/agent-lookup.js";
import { ProcessChannel } from "../process/process-channel.js";

/** An agent that makes a reference's moves in this many games is taken to be that reference. */
export const GAMES_COMPARED = 50;

const TIME_LIMITS = { moveTime: 60, startTime: 60 };

/** A hash of a game's hurls and steps. Debugging text is left out, as it is easily changed. */
export function hashOfMoves({ replies }: Played): string {
  const moves = replies.map((reply) => /^(?:\d+[NESW])?[NESW]/.exec(reply)?.[0]);
  return createHash("sha256").update(moves.join()).digest("hex");
}

export class References {
  private readonly channels = new Map<string, Channel>();
  private readonly hashes = new Map<string, string>();

  constructor(private readonly run: Run) {
    for (const [name, agent] of Object.entries(BUNDLED_AGENTS)) {
      this.channels.set(`the bundled ${name}`, inProcess(agent));
    }
    // The starters of all languages play alike.
    const starter = { file: process.execPath, args: [packagePath("dist/icpc/starter.mjs")] };
    this.channels.set("the starter", new ProcessChannel(starter, TIME_LIMITS));
  }

  /** The references that made these moves, given by seed. Each plays only until it first differs. */
  async matching(games: ReadonlyMap<number, string>): Promise<string[]> {
    const names: string[] = [];
    for (const [name, channel] of this.channels) {
      let isSame = games.size > 0;
      for (const [seed, hash] of games)
        isSame &&= hash === (await this.hashOf(name, channel, seed));
      if (isSame) names.push(name);
    }
    return names;
  }

  async close(): Promise<void> {
    for (const channel of this.channels.values()) await channel.close();
  }

  private async hashOf(name: string, channel: Channel, seed: number): Promise<string> {
    const key = `${name} ${seed}`;
    const known = this.hashes.get(key);
    if (known !== undefined) return known;
    // Games in process never wait, so give Ctrl-C its turn.
    await afterEvents();
    const options = { maxMoves: this.run.maxMoves, keepReplies: true };
    const hash = hashOfMoves(await playGame(setupOf(this.run, seed), channel, options));
    this.hashes.set(key, hash);
    return hash;
  }
}

/** How many of a run's mazes a bundled agent escapes. A file of that name never stands in for it. */
export async function escapesOf(
  agent: string,
  run: Run,
  jobs: number,
  onGame: () => void,
): Promise<number> {
  let escaped = 0;
  await judgeAgent(
    bundledCommand(agent.split(" ")),
    { ...TIME_LIMITS, jobs },
    {
      run,
      seeds: seedsOf(run),
      onGame(_, { outcome }) {
        if (outcome === "escaped") escaped++;
        onGame();
      },
    },
  );
  return escaped;
}
