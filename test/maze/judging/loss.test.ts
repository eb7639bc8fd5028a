import { describe, expect, it } from "vitest";
import { BUNDLED_AGENTS } from "../../../src/maze/agent/bundled.js";
import { describeLoss, explainLoss } from "../../../src/maze/judging/loss.js";
import { parseReply } from "../../../src/maze/protocol/reply.js";
import { STYLES } from "../../../src/maze/protocol/style.js";
import { inProcess } from "../../../src/maze/referee/channel.js";
import { historyOf } from "../../../src/maze/referee/history.js";
import { playGame } from "../../../src/maze/referee/match.js";
import { SurvivalSearch } from "../../../src/maze/referee/survival.js";
import { step } from "../../../src/maze/rules/game.js";
import { parametersFor } from "../../../src/maze/rules/sets.js";

const explain = (maze, replies, fault?) =>
  explainLoss(historyOf({ maze, replies: replies.split(" ") }), fault);

/** Tries every reply, with no pruning and no table. */
function canLast(game, deadline) {
  if (game.outcome !== "playing" || game.moves >= deadline) return game.outcome !== "eaten";
  const hurls = Array.from({ length: game.flask }, (_, less) =>
    [..."NESW"].map((way) => `${game.flask - less}${way}`),
  );
  return ["", ...hurls.flat()].some((hurl) =>
    [..."NESW"].some((way) => canLast(step(game, parseReply(hurl + way)), deadline)),
  );
}

describe("a lost game", () => {
  it.each([
    ["walkedIn", "X*Y*M", "E", 1, "W"],
    ["walkedIn", "flask: 3\nX*YM", "E", 1, "W"],
    ["caught", "X*YM", "N", 1, "W"],
    ["holdingJuice", "flask: 2\nYM*X", "N", 1, "2EE"],
    ["trapped", "Y*****M\n *\n X", "E W N N N N", 4, "E"],
  ])("is %s in %j after %s", (cause, maze, replies, move, reply) => {
    const loss = explain(maze, replies);
    expect(loss).toMatchObject({ cause, proven: true, rescue: { move } });
    expect(describeLoss(loss)[1]).toBe(
      `Last chance: at move ${move}, the reply ${reply} would have survived.`,
    );
  });

  it("is not saved by putting off the end in a long dead end", () => {
    const loss = explain(`${"*".repeat(70)}Y*M*X`, "E");
    expect(describeLoss(loss)).toEqual([
      "Cause: walked into a monster.",
      "No replies would have survived.",
    ]);
  });

  it("is not trapped between monsters while a side way can be reached", () => {
    expect(explain("M****Y*M\n    *\n    X", "E").cause).toBe("walkedIn");
    expect(explain("M****Y*M\n*\nX", "E").cause).toBe("trapped");
  });

  it("went in circles only if it mostly retraced its steps, and did not break", () => {
    expect(explain("Y****X", "E W E W E W").cause).toBe("circles");
    expect(explain("Y****X", "E E E")).toBeUndefined();
    expect(explain("Y****X", "E W E W E W", "crashed")).toBeUndefined();
    expect(explain("YX", "E")).toBeUndefined();
  });

  it("is never called doomed by a search that ran out", () => {
    const { game } = historyOf({ maze: "*********Y*M*X", replies: [] }).frame(0);
    expect(new SurvivalSearch(1).from(game, 3)).toBe("unknown");
    expect(new SurvivalSearch(1).from(game, 1000)).toBe("doomed");
  });

  it.each(STYLES)("survives by the named replies, and by no later ones: %s", async (style) => {
    let rescued = 0;
    for (let seed = 1; seed <= 15; seed++) {
      const setup = { parameters: parametersFor("hard", seed), style };
      const options = { maxMoves: 1000, keepReplies: true, findCause: true };
      const game = await playGame(setup, inProcess(BUNDLED_AGENTS.sample_escape2), options);
      const history = historyOf({ ...setup, replies: game.replies });
      const loss = explainLoss(history);
      expect(loss?.cause).toBe(game.cause);
      if (!loss?.rescue) continue;
      rescued++;
      const { move, replies } = loss.rescue;
      expect(loss.proven).toBe(true);
      expect(replies[0]).not.toBe(game.replies[move - 1].split(" ")[0]);
      const saved = historyOf({
        ...setup,
        replies: [...game.replies.slice(0, move - 1), ...replies],
      }).latest;
      if (saved.outcome !== "escaped") {
        expect(saved).toMatchObject({ outcome: "playing", moves: game.moves + 100 });
      }
      const next = history.frame(move).game;
      if (game.moves - move <= 3) expect(canLast(next, game.moves + 100)).toBe(false);
    }
    expect(rescued).toBeGreaterThan(3);
  });
});
