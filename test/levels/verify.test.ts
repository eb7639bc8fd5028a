import { describe, expect, test } from "vitest";
import { solve, verify } from "../../src/levels/index.js";
import { checkOptimality } from "../../src/levels/verify/optimality.js";
import { DOOR, errorOf, published, read } from "./support.js";

const answer = (effort, ...plan) => [`Required Effort: ${effort}`, ...plan].join("\n");
const TO_DOOR = Array(3).fill("Step Left");
const BEST = [...TO_DOOR, "Kick Left", "Punch Left", ...Array(4).fill("Step Left")];

test.each(published)("the published answer to $name is correct", ({ text, answer }) => {
  expect(verify(text, answer)).toMatchObject({ ok: true, finding: "correct" });
});

test.each([
  ["CRLF", (text) => `${text.replaceAll("\n", "\r\n")}\r\n`],
  ["LFCR", (text) => text.replaceAll("\n", "\n\r")],
  [
    "a BOM, a fence and stray spaces",
    (text) => `\uFEFF\`\`\`\n${text.replaceAll("\n", " \n\n")}\n\`\`\``,
  ],
])("an answer may have %s", (_, change) => {
  expect(verify(DOOR, change(answer(23, ...BEST))).finding).toBe("correct");
});

describe("each kind of wrong answer", () => {
  test.each([
    ["malformed", "", /empty/],
    ["malformed", "\n23\nStep Left", /line 2: expected/],
    ["malformed", "There is no hope!\nDrop", /line 2: nothing may follow/],
    ["illegal", answer(0), /ends inside the map, at row 3, column 7/],
    ["illegal", answer(1, "step left"), /step 1.*not an action; did you mean "Step Left"/],
    ["illegal", answer(3, "Shuffle Left"), /step 1.*while standing/],
    ["illegal", answer(23, ...BEST, "Drop"), /step 10.*after the escape/],
    ["illegal", answer(0, "Drop", "Fly"), /step 1.*row 4, column 7, which is solid/],
    ["illegal", answer(19, ...TO_DOOR, "Kick Left", "Kick Left"), /step 5.*already smashed/],
    ["too-risky", answer(23, ...BEST), /76.5%.*77%/, { chance: 77 }],
    ["misstated-effort", answer(22, ...BEST), /says 22.*takes 23/],
    ["not-least", answer(25, "Step Right", "Step Left", ...BEST), /takes 25.*is 23/],
    ["plan-exists", "There is no hope!", /least effort is 23/],
  ])("%s: %j", (finding, text, message, options = {}) => {
    const expected = { ok: false, finding, message: expect.stringMatching(message) };
    expect(verify(DOOR, text, options)).toMatchObject(expected);
  });
});

test("an illegal step comes with its cell and a picture, in the stored format", () => {
  const verdict = verify(DOOR, answer(12, ...TO_DOOR, "Kick Left", "Step Left"));
  expect(verdict).toEqual(JSON.parse(read("test/fixtures/office/verdict-v1.json")));
});

test("the picture can point outside the map", () => {
  expect(verify("1\no\n|", answer(2, "Crouch")).picture).toBe("  o\n  |\n>  \n  ^");
});

test("legalOnly does not ask for the least effort", () => {
  const detour = answer(25, "Step Right", "Step Left", ...BEST);
  expect(verify(DOOR, detour, { legalOnly: true })).toMatchObject({ ok: true, finding: "legal" });
});

test("a result of solve is an answer", () => {
  expect(verify(DOOR, solve(DOOR)).ok).toBe(true);
  expect(verify(DOOR, solve(DOOR, { chance: 100 }), { chance: 100 }).ok).toBe(true);
});

test.each([
  [23],
  [BEST],
  [{ plan: BEST }],
  [{ effort: 23, plan: [...BEST, null] }],
  [{ effort: 23, plan: [BEST.join("\n")] }],
  [solve(DOOR, { timeLimit: 0 })],
])("%j is no answer", (given) => {
  expect(errorOf(() => verify(DOOR, given)).code).toBe("bad-answer");
});

test("a fault in an answer is placed on its line, whatever ends the lines", () => {
  expect(verify(DOOR, "\r\n\n\r\rThere is no hope!\nDrop").message).toMatch(/^malformed: line 5/);
});

test.each([
  [30, 28, 20, "not-least"],
  [30, 35, 30, "correct"],
  [30, 30, 29, "unproven"],
  [null, 35, 20, "plan-exists"],
  [null, null, 20, "unproven"],
])(
  "a claim of %s against a stopped search at %s and %s is %s",
  (claim, effort, lowerBound, finding) => {
    expect(checkOptimality(claim, { status: "unknown", effort, lowerBound }).finding).toBe(finding);
  },
);
