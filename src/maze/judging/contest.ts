/** Judges a submission to the maze as a contest problem. */
import { counted } from "../../base/text.js";
import type { ContestCase } from "../formats/contest-case.js";
import { describeSetup } from "../formats/setup.js";
import type { Channel } from "../referee/channel.js";
import { playGame } from "../referee/match.js";
import { borrowedWorker, playSet, withinBudget } from "./loop.js";

/** Judges as `j` does, except that a broken game fails at once: a submission cannot be restarted. */
export async function judgeContestCase(
  { escapes, moves, layout, mazes }: ContestCase,
  channel: Channel,
): Promise<{ accepted: boolean; message: string }> {
  const worker = borrowedWorker((setup, options) => playGame(setup, channel, options));
  const { totals, stop } = await playSet([worker], {
    setups: mazes.map((parameters) => ({ parameters, layout })).values(),
    policy: {
      maxMoves: withinBudget(moves),
      stopAfter({ setup, game, totals }) {
        const fault = totals.moves > moves ? `the limit of ${moves} moves was passed` : game.fault;
        return fault && `Maze ${totals.mazes} (${describeSetup(setup)}), ${fault}`;
      },
    },
  });
  if (stop !== undefined) return { accepted: false, message: stop };
  const reached = `Escaped ${totals.escaped} of ${totals.mazes} in ${counted(totals.moves, "move")}`;
  const message = `${reached}; required: at least ${escapes} within ${moves}`;
  return { accepted: totals.escaped >= escapes, message };
}
