import { expect, test } from "vitest";
import * as library from "../../../src/maze/index.js";

const { agentOf, InputError, look, makeSight, play, reset, step } = library;
const PARAMETERS = { monsters: 5, jugs: 5, flask: 0, refill: 2, seed: 1234 };

test("the library's names are these, for ever", () => {
  expect(Object.keys(library).sort().join(" ")).toBe(
    "InputError agentOf bundledAgent look makeReply makeSight parametersFor parseReply " +
      "parseSight picture play reset step",
  );
});

test("a step leaves its game as it was, so a game is its own clone", () => {
  const game = reset(PARAMETERS, "drunk");
  const copy = structuredClone(game);
  const onward = (start) => [..."NNEESSWW"].reduce((now, reply) => step(now, reply), start);
  expect(onward(game)).toEqual(onward(copy));
  expect(game).toEqual(copy);
  expect(step(game, "2EW")).toEqual(step(game, { hurl: { units: 2, direction: 1 }, step: 3 }));
  expect(makeSight(look(reset("Y3*X")))).toBe("W0J2XWW");
});

test.each([
  () => reset({ ...PARAMETERS, refill: 6 }),
  () => reset("YX", "shy"),
  () => step(reset("YX"), "go"),
  () => step(reset("YX"), { step: 4 }),
  () => step(reset("YX"), { step: 0, hurl: { units: -1, direction: 0 } }),
])("%s is refused", (call) => expect(call).toThrow(InputError));

test("play runs an agent in process, and survives one that throws", async () => {
  const east = agentOf(() => ({ move: () => ({ step: 1 }) }));
  expect(await play(east, "Y*X")).toEqual({ outcome: "escaped", moves: 2, replies: ["E", "E"] });
  expect(await play(east, "XY", { maxMoves: 3 })).toMatchObject({ outcome: "playing", moves: 3 });
  const faulty = agentOf(() => ({ move: () => JSON.parse("{") }));
  expect((await play(faulty, "YX")).fault).toMatch(/^move 1, sight line W0XWW: the agent threw/);
});
