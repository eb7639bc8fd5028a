import { expect, test } from "vitest";
import { solve } from "../../src/levels/index.js";
import { puzzleOf } from "../../src/levels/solve.js";
import { makePddl } from "../../src/levels/pddl.js";
import { CAVE, CAVES, DIGGER } from "./games-support.js";
import { DOOR, jsonLines, published, read, SEALED } from "./support.js";

const factsIn = (text) => text.match(/\((at|whole|smashed|taken) \w+\)/g) ?? [];

function operatorsIn(domain) {
  const pattern = /:precondition (.*)\n {2}:effect (.*)\(increase \(total-cost\) (\d+)\)/g;
  return [...domain.matchAll(pattern)].map(([, needs, effect, cost]) => ({
    needs: factsIn(needs),
    removes: factsIn(effect.match(/\(not \(.*?\)\)/g)?.join("") ?? ""),
    adds: factsIn(effect.replace(/\(not \(.*?\)\)/g, "")),
    cost: Number(cost),
  }));
}

/** A blind STRIPS planner, which knows nothing of offices. */
function leastCost({ domain, problem }) {
  const operators = operatorsIn(domain);
  const queue = [[factsIn(/\(= \(total-cost\) 0\)(.*)\(:goal/s.exec(problem)[1])]];
  const goal = factsIn(/\(:goal .*/.exec(problem)[0]);
  const seen = new Set();
  for (let cost = 0; cost < queue.length; cost++) {
    for (const facts of queue[cost] ?? []) {
      if (goal.every((fact) => facts.includes(fact))) return cost;
      if (seen.has(facts.sort().join())) continue;
      seen.add(facts.join());
      for (const { needs, removes, adds, cost: more } of operators) {
        if (!needs.every((fact) => facts.includes(fact))) continue;
        const kept = facts.filter((fact) => !removes.includes(fact));
        (queue[cost + more] ??= []).push([...new Set([...kept, ...adds])]);
      }
    }
  }
  return null;
}

test.each([...published, { name: "a sealed room", text: SEALED }])(
  "the task for $name costs what the case does at P=0",
  ({ text }) => {
    for (const rules of [undefined, read("examples/office/spy.rules")]) {
      const options = { chance: 0, rules };
      expect(leastCost(makePddl(puzzleOf(text, options)))).toBe(solve(text, options).effort);
    }
  },
);

test("the task for a level of another game costs what the level does", () => {
  const either =
    "version: 2\nhero: crouching\ntile @: start\nsymbol E: empty smashable\n\nHover\n1 stp, 100%\n %.  -->   %\nxE       x";
  const levels = [
    ...jsonLines(read("cases/known.jsonl")).slice(0, 40),
    ...[
      ...Object.values(CAVES).map((level) => ({ level, rules: CAVE })),
      { level: "M-#G\nb.#b\nG.#.\nBBBB", rules: DIGGER },
      { level: ".MG\nbbB\nGBB", rules: DIGGER },
      { level: "@  \n! !", rules: either },
    ].map((it) => ({ ...it, effort: solve(it.level, { rules: it.rules }).effort })),
  ];
  for (const { level, rules, effort } of levels) {
    expect(leastCost(makePddl(puzzleOf(level, { rules }))), level).toBe(effort);
  }
});

test("a hero who cannot move still gets a domain with an action", () => {
  const task = makePddl(puzzleOf("MBG", { rules: DIGGER }));
  expect(task.domain.match(/:action /g)).toHaveLength(1);
  expect(leastCost(task)).toBe(null);
});

test("every constant is declared, and both files say that P is left out", () => {
  const { domain, problem } = makePddl(puzzleOf(DOOR, {}));
  const [head, body] = domain.split("(:functions");
  const used = factsIn(body + problem).map((fact) => fact.split(/[ )]/)[1]);
  expect(head.split(/[\s)]+/)).toEqual(expect.arrayContaining(used));
  for (const file of [domain, problem]) expect(file).toMatch(/^; .*cannot hold the chance limit/m);
});

test("names stay apart and harmless, whatever the rules call them", () => {
  const rules = ["Go)", "go;", "跳"].map((name) => `${name}\n1 stp, 9%\nxo --> xo\n |      |`);
  const { domain } = makePddl(puzzleOf("1\no\n|", { rules: rules.join("\n\n") }));
  expect(domain.match(/(?<=:action )\S+/g)).toEqual(["a1-go_2_1", "a2-go_2_1", "a3_2_1"]);
});
