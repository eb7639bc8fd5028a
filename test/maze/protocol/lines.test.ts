import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { agentOf } from "../../../src/maze/protocol/agent.js";
import { makeBriefing, parseBriefing } from "../../../src/maze/protocol/briefing.js";
import { makeReply, parseReply } from "../../../src/maze/protocol/reply.js";
import { makeSight, parseSight } from "../../../src/maze/protocol/sight.js";

const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });

describe("sight lines", () => {
  const ray = fc
    .tuple(fc.constantFrom("wall", "exit", "monster"), fc.nat(18), fc.nat(30))
    .map(([end, length, jug]) => ({ end, length, jug: jug < length ? jug : undefined }));
  const sight = fc.record({ rays: fc.tuple(ray, ray, ray, ray), taken: maybe(fc.nat(9)) });

  test("round-trip", () => {
    fc.assert(fc.property(sight, (s) => void expect(parseSight(makeSight(s))).toEqual(s)));
  });

  test("list north, east, south, west and the jug underfoot", () => {
    expect(parseSight("W1J4M2E0X7F")).toEqual({
      rays: [
        { end: "wall", length: 0 },
        { end: "monster", length: 4, jug: 1 },
        { end: "wall", length: 2 },
        { end: "exit", length: 0 },
      ],
      taken: 7,
    });
  });

  test.each([
    ["", "four directions"],
    ["WWW", "four directions"],
    ["WWWWW", "four directions"],
    ["W W W 1E", "four directions"],
    ["1JWWWW", "four directions"],
    ["0EWWW", "not 0E"],
    ["3J3EWWW", "a jug lies beyond"],
    ["20EW20EW", "no maze is larger"],
    ["W99999999999999999999EWW", "no maze is larger"],
  ])("refuses %j", (line, why) => expect(() => parseSight(line)).toThrow(why));
});

describe("replies", () => {
  const direction = fc.nat(3);
  const reply = fc.record({
    hurl: maybe(fc.record({ units: fc.maxSafeNat(), direction })),
    step: direction,
    note: maybe(fc.stringMatching(/^[!-~]{1,40}$/)),
  });

  test("round-trip", () => {
    fc.assert(fc.property(reply, (r) => void expect(parseReply(makeReply(r))).toEqual(r)));
  });

  test.each([
    ["2EW", { hurl: { units: 2, direction: 1 }, step: 3 }],
    ["0NN", { hurl: { units: 0, direction: 0 }, step: 0 }],
    ["E2WW", { step: 1, note: "2WW" }],
    ["S\r", { step: 2 }],
    [`N${"x".repeat(100)}`, { step: 0, note: "x".repeat(79) }],
  ])("reads %j", (line, expected) => expect(parseReply(line)).toEqual(expected));

  test.each(["", " N", "n", "2E", "2 EW", "2E W", "-1EW", "1.5EW", `${"1".repeat(79)}EW`])(
    "refuses %j",
    (line) => expect(() => parseReply(line)).toThrow("is not a reply"),
  );
});

describe("briefings", () => {
  test("round-trip", () => {
    expect(parseBriefing(makeBriefing({ flask: 12, refill: 5 }))).toEqual({ flask: 12, refill: 5 });
  });

  test.each(["m", "m 1", "m 1 0", "m 1 6", "m -1 2", "m 1 2 3"])("refuses %j", (line) => {
    expect(() => parseBriefing(line)).toThrow('expected "m F R"');
  });
});

test("an agent answers only sight lines, with a fresh player for each maze", () => {
  const agent = agentOf(({ flask }) => {
    let moves = 0;
    return { move: () => ({ step: 1, note: `${flask} ${++moves}` }) };
  });
  const lines = ["- one", "m 3 1", "W1EWW", "p 7", "W1EWW", "-", "m 4 1", "W1EWW"];
  const answers = lines.map((line) => agent.hear(line) ?? "");
  expect(answers).toEqual(["", "", "E 3 1", "", "E 3 2", "", "", "E 4 1"]);
});
