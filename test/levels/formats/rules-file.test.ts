import { expect, test } from "vitest";
import {
  BUILTIN_RULES,
  parseGame,
  puzzleGame,
} from "../../../src/levels/formats/game/game-file.js";
import { errorOf } from "../support.js";

const NEEDS = { open: ".", blocked: "#", ladder: "=", smashable: "!" };

/** An action on one line, with y growing upward. */
function summary({ name, effort, chance, from, to, move, conditions, smashes }) {
  const at = ({ dx, dy }) => `${dx},${0 - dy}`;
  const needs = conditions.map((cell) => NEEDS[cell.need] + at(cell)).sort();
  const smashed = smashes.map((cell) => `_${at(cell)}`).sort();
  return [name, effort, chance, from[0], ...needs, ">", to[0], at(move), ...smashed].join(" ");
}

test("the built-in file holds the puzzle's actions", () => {
  const lines = puzzleGame().actions.map(summary);
  expect(lines).toHaveLength(26);
  expect(lines).toContain(
    "Put your back into it! Left 20 80 s !-1,0 !-1,1 #0,-1 .-2,0 .-2,1 > s -2,0 _-1,0 _-1,1",
  );
  expect(lines.filter((line) => !line.includes(" Left "))).toEqual([
    "Step Right 1 100 s #0,-1 .1,0 .1,1 > s 1,0",
    "Climb off Right 1 100 s .1,0 .1,1 =0,-1 =0,2 > s 1,0",
    "Shuffle Right 3 100 c #0,-1 .1,0 > c 1,0",
    "Clamber Up Right 10 95 s #0,-1 #1,0 .1,1 > c 1,1",
    "Short Jump Right 4 95 s #0,-1 .1,0 .1,1 .2,0 .2,1 > s 2,0",
    "Long Jump Right 7 75 s #0,-1 .1,0 .1,1 .2,0 .2,1 .3,0 .3,1 > s 3,0",
    "High Jump Right 12 90 s #0,-1 .0,2 .1,1 .1,2 > s 1,1",
    "Put your back into it! Right 20 80 s !1,0 !1,1 #0,-1 .2,0 .2,1 > s 2,0 _1,0 _1,1",
    "Punch Right 8 90 s !1,1 #0,-1 > s 0,0 _1,1",
    "Kick Right 8 85 s !1,0 #0,-1 > s 0,0 _1,0",
    "Drop 0 100 s .0,-1 > s 0,-1",
    "Drop (Stand) 0 100 c .0,-1 > s 0,-1",
    "Climb Up 2 100 s =0,2 > s 0,1",
    "Crouch 2 100 s #0,-1 > c 0,0",
    "Stand 4 100 c #0,-1 .0,1 > s 0,0",
    "Stamp 8 90 s !0,-1 > s 0,0 _0,-1",
  ]);
});

test.each([
  ["CRLF and a BOM", `\uFEFF${BUILTIN_RULES.replaceAll("\n", "\r\n")}`],
  ["indentation and trailing spaces", BUILTIN_RULES.replace(/^.*$/gm, "    $&  ")],
  ["no-break spaces", BUILTIN_RULES.replaceAll(" ", "\u00a0")],
  ["a fence", `\`\`\`\n${BUILTIN_RULES}\`\`\`\n`],
])("%s change nothing", (_, text) => {
  expect(parseGame(text).actions).toEqual(puzzleGame().actions);
});

const rule = (...picture) => ["Go", "1 stp, 50%", ...picture].join("\n");

test.each([
  ["moving into a ! smashes it", rule("x%! --> x %"), "c !1,0 > c 1,0 _1,0"],
  ["the x may change rows", rule("x%. -->", "        x %"), "c .1,0 > c 1,0"],
  ["a window that turns to air is smashed", rule("x%! --> x%."), "c !1,0 > c 0,0 _1,0"],
])("%s", (_, text, expected) => {
  expect(parseGame(text).actions.map(summary)).toEqual([`Go 1 50 ${expected}`]);
});

test.each([
  ["no-anchor", rule(" % --> x%"), 3, 1],
  ["no-anchor", rule("x% -->  %"), 3, 7],
  ["two-anchors", rule("x%x --> x%"), 3, 3],
  ["two-escapees", rule("x%% --> x%"), 3, 3],
  ["two-escapees", rule("xo  --> xoo", " |       ||"), 3, 11],
  ["no-escapee", rule("xo --> x%"), 3, 2],
  ["bad-smash", rule("x%# --> x%_"), 3, 11],
  ["bad-smash", rule("x%_ --> x%"), 3, 3],
  ["bad-move", rule("x%  --> x %"), 3, 11],
  ["bad-move", rule("x%# --> x %"), 3, 11],
  ["no-arrow", rule("x%   x%"), 3, 1],
  ["unknown-symbol", rule("x%\t--> x%"), 3, 3],
  ["unknown-symbol", rule("x% --> x%", "   -->"), 4, 4],
  ["duplicate-name", `${rule("x% --> x%")}\n\n${rule("x% --> x%")}`, 5, 1],
  ["duplicate-name", `${BUILTIN_RULES.split("\n\n")[0]}\n\nStep Left\n1 stp, 5%\nx% --> x%`, 7, 1],
  ["bad-name", "G\x1bo\n1 stp, 5%\nx% --> x%", 1, 1],
  ["bad-name", "Caf\uFFFD\n1 stp, 5%\nx% --> x%", 1, 4],
  ["bad-costs", "Go\n1 stp, 5%, miror\nx% --> x%", 2, 1],
  ["bad-costs", "Go", 2, 1],
  ["bad-effort", "Go\n10001 stp, 5%\nx% --> x%", 2, 1],
  ["bad-chance", "Go\n1 stp, 0%\nx% --> x%", 2, 8],
  ["bad-chance", "Go\n1 stp, 9.5%\nx% --> x%", 2, 8],
  ["no-rules", "\n", undefined, undefined],
])("%s: %j", (code, text, line, column) => {
  expect(errorOf(() => parseGame(text).actions)).toMatchObject({ code, line, column });
});

test("rules over 1 MB are refused", () => {
  expect(errorOf(() => parseGame(BUILTIN_RULES.padEnd(2 ** 20 + 1)).actions).code).toBe(
    "too-large",
  );
});

test("a name may hold emoji that are joined", () => {
  const name = "Paint \u{1F468}\u200d\u{1F3A8}";
  expect(parseGame(`${name}\n1 stp, 5%\nx% --> x%`).actions[0].name).toBe(name);
});
