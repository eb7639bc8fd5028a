import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { escapeAgent } from "../../src/maze/agent/escape.js";
import { plainAgent } from "../../src/maze/agent/plain.js";
import { sampleAgent, wanderer } from "../../src/maze/agent/sample.js";
import { starterAgent } from "../../src/maze/agent/starter.js";
import { DEFAULT_RUN, seedsOf } from "../../src/maze/judging/run.js";
import { parseSight } from "../../src/maze/protocol/sight.js";
import { Copies } from "../../src/grading/copies.js";
import { Performance } from "../../src/grading/performance.js";
import { playReference } from "../../src/grading/references.js";
import { inRepo } from "../support/cli.js";

const run = { ...DEFAULT_RUN, seed: 5_000_000, mazes: 10, maxMoves: 1000 };
const copies = new Copies(run);
const STARTER = readFileSync(inRepo("templates/agents/python/agent.py"), "utf8");

async function originalOf(newAgent, ...texts) {
  const games = new Performance(run);
  const play = (judging) => playReference(newAgent, judging);
  const onGame = (seed, game) => games.add(seed, game);
  await play({ run, seeds: seedsOf(run), keepReplies: true, onGame });
  const sources = texts.map((text) => ({ path: "agent.py", bytes: Buffer.from(text) }));
  return copies.originalOf(games, new Performance(run), sources, play);
}

/** `reply` gets the move's number, the rays, and a way to ask the original. */
const around = (newAgent, reply) => () => {
  const agent = newAgent();
  let move = 0;
  return {
    hear(line) {
      if (!/^[-m]/.test(line)) return reply(++move, parseSight(line).rays, () => agent.hear(line));
      move = 0;
      return agent.hear(line);
    },
  };
};
const wall = (rays) => "NESW"[rays.findIndex(({ end, length }) => end === "wall" && length === 0)];
const waitsAt = (isDue) => (move, rays, ask) => (isDue(move) && wall(rays)) || ask();
const otherDice = () =>
  wanderer(() => {
    let dice = 1;
    return (sides) => (dice = (dice * 77) % 65537) % sides;
  });

test.each([
  ["escape2", escapeAgent, "the bundled escape2"],
  [
    "escape2 with its first reply changed",
    around(escapeAgent, (move, _, ask) => (move === 1 ? `1N${ask()[0]}` : ask())),
    "the bundled escape2",
  ],
  [
    "escape2 that first waits",
    around(
      escapeAgent,
      waitsAt((move) => move <= 2),
    ),
    "the bundled escape2",
  ],
  [
    "the plain agent that waits now and then",
    around(
      plainAgent,
      waitsAt((move) => move % 40 === 1),
    ),
    "the bundled escape2 --plain",
  ],
  ["the sample", sampleAgent, "the bundled sample_escape2"],
  ["the starter", starterAgent, "the starter"],
  [
    "the starter with a first reply of its own",
    around(starterAgent, (move, _, ask) => (move === 1 ? "N" : ask())),
    "the starter",
  ],
  [
    "the starter with every 25th reply changed",
    around(starterAgent, (move, _, ask) => [ask(), "N"][Number(move % 25 === 0)]),
    "the starter",
  ],
])("%s is a copy", async (_, newAgent, original) => {
  expect(await originalOf(newAgent)).toBe(original);
});

test("the starter with other names, comments and dice is a copy, but another wanderer is not", async () => {
  const disguised = STARTER.replaceAll("choices", "ways")
    .replace("* 75", "*77")
    .replace(/#.*/g, "");
  expect(await originalOf(otherDice, disguised)).toBe("the starter");
  expect(await originalOf(otherDice, STARTER, "print('mine')")).toBeUndefined();
});

test("the escape2 of an earlier release is a copy, though it plays other moves", async () => {
  const weights = 'w = ["05173:9<13938;?;001972:07", "356302?43130?30002018853"]';
  expect(await originalOf(otherDice, weights)).toBe("the bundled escape2");
  expect(await originalOf(otherDice, "inferredGain = 1")).toBeUndefined();
});

test.each([
  [
    "backs off when it is cornered",
    (_, rays, ask) => {
      const reply = ask();
      const far = rays.findIndex(({ end, length }) => end === "monster" && length > 1);
      return reply.endsWith("cornered") ? ("NESW"[far] ?? wall(rays) ?? reply) : reply;
    },
  ],
  [
    "heads for jugs",
    (_, rays, ask) => {
      const reply = ask();
      const isAside = (way) => (way + "NESW".indexOf(reply[0])) % 2 === 1;
      const side = rays.findIndex(
        ({ end, jug }, way) => end === "wall" && jug >= 0 && isAside(way),
      );
      return "NESW"[side] ?? reply;
    },
  ],
  [
    "takes the same steps, but hurls before it walks into a monster",
    (_, rays, ask) => {
      const reply = ask();
      const ahead = rays["NESW".indexOf(reply[0])];
      return ahead?.end === "monster" && ahead.length <= 1 ? `3${reply[0]}${reply}` : reply;
    },
  ],
])("a starter that %s is the student's own", async (_, reply) => {
  expect(await originalOf(around(starterAgent, reply), `${STARTER}\nmine()`)).toBeUndefined();
});
