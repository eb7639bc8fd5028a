import { expect, test } from "vitest";
import * as library from "../../../src/maze/index.js";
import frozen from "../../fixtures/maze/layouts.json";

const { agentOf, bundledAgent, InputError, look, makeSight, play, reset, step } = library;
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

test("a maze may be written as its parameters, or as its m command", () => {
  for (const text of ["5 5 0 2 1234", "m5 5 0 2 1234\n"]) {
    expect(reset(text)).toEqual(reset(PARAMETERS));
  }
});

test("reset and play take a layout", async () => {
  const played = await play(bundledAgent("escape2 --plain"), PARAMETERS, { layout: "loops" });
  const start = reset(PARAMETERS, undefined, "loops");
  expect(library.picture(start)).toEqual(frozen.loops.picture);
  const { outcome, moves } = played.replies.reduce(step, start);
  expect(played).toMatchObject({ outcome, moves });
});

const GAME = reset("YX");
const SAMPLE = bundledAgent("sample_escape2");

test.each([
  [() => reset({ ...PARAMETERS, refill: 6 }), "from 1 to 5"],
  [() => reset({ ...PARAMETERS, flask: "2" }), 'maze.flask must be a number, not "2"'],
  [() => reset({ ...PARAMETERS, seed: 0.5 }), "S, the seed, must be a whole number"],
  [() => reset({ monsters: 5 }), 'maze lacks the field "jugs"'],
  [() => reset(), "maze must be { monsters,"],
  [() => reset("5 5 0 2"), "five numbers"],
  [() => reset("YX", "shy"), 'style must be one of "classic"'],
  [() => reset("YX", { style: "bold" }), "style must be one of"],
  [() => reset(PARAMETERS, "bold", "spiral"), 'layout must be one of "lattice"'],
  [() => play(SAMPLE, "YX", { layout: "loops" }), "a maze file has its own corridors"],
  [() => step(GAME, "go"), "is not a reply"],
  [() => step(GAME), "a reply is a line"],
  [() => step(GAME, 1), "a reply is a line"],
  [() => step(GAME, { step: 4 }), "directions 0 to 3"],
  [() => step(GAME, { step: 0, hurl: { units: -1, direction: 0 } }), "units of a hurl"],
  [() => step("N", GAME), "game must come from reset"],
  [() => look(JSON.parse(JSON.stringify(GAME))), "JSON does not"],
  [() => library.picture(null), "game must come from reset"],
  [() => makeSight(GAME), "as from look(game)"],
  [() => makeSight({ rays: [{}, {}, {}, {}] }), "sight.rays.0 must be"],
  [() => makeSight({ rays: Array(4) }), "sight.rays.0 must be"],
  [() => makeSight({ rays: Array(4).fill({ end: "wall", length: 2, jug: -1 }) }), "rays.0"],
  [() => makeSight({ ...look(GAME), taken: null }), "sight.taken must be"],
  [() => library.makeReply({ step: "N" }), "directions 0 to 3"],
  [() => library.parseReply(1), "line must be a string"],
  [() => library.parseSight(), "line must be a string"],
  [() => library.parametersFor("easy", 1), 'set must be one of "standard", "hard"'],
  [() => library.parametersFor("hard", -1), "seed must be a whole number"],
  [() => bundledAgent("constructor"), 'name must be one of "escape2"'],
  [() => agentOf({ move: () => "N" }), "newPlayer must be a function"],
  [() => play("escape2", "YX"), "agent must be an Agent"],
  [() => play(SAMPLE, "YX", "hunter"), "options must be { style?, layout?, maxMoves? }"],
  [() => play(SAMPLE, "YX", { monsters: "bold" }), 'unknown field "monsters"'],
  [() => play(SAMPLE, "YX", { maxMoves: NaN }), "options.maxMoves must be"],
])("%s is refused", async (call, cause) => {
  const outcome = (async () => call())();
  await expect(outcome).rejects.toThrow(InputError);
  await expect(outcome).rejects.toThrow(cause);
});

test.each(["escape2", "escape2 --plain", "sample_escape2"])("%s plays in process", async (name) => {
  expect(await play(bundledAgent(name), "Y*X")).toMatchObject({ outcome: "escaped", moves: 2 });
});

test.each([
  [agentOf(() => ({ move: () => "2WE go" })), /^2WE go$/],
  [agentOf(() => ({ move: () => 1 })), /a reply is a line/],
  [agentOf(() => () => "E"), /an object with a method move/],
  [{ hear: () => ({ step: 1 }) }, /not a string/],
])("agent %# moves, or is told why not", async (agent, expected) => {
  const { fault, replies } = await play(agent, "YX");
  expect(fault ?? replies[0]).toMatch(expected);
});

test("play runs an agent in process, and survives one that throws", async () => {
  const east = agentOf(() => ({ move: () => ({ step: 1 }) }));
  expect(await play(east, "Y*X")).toEqual({ outcome: "escaped", moves: 2, replies: ["E", "E"] });
  expect(await play(east, "XY", { maxMoves: 3 })).toMatchObject({ outcome: "playing", moves: 3 });
  const faulty = agentOf(() => ({ move: () => JSON.parse("{") }));
  expect((await play(faulty, "YX")).fault).toMatch(/^move 1, sight line W0XWW: the agent threw/);
});
