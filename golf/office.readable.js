// office.js with its names spelled out. It runs the same search on the same table, and prints the
// same plans. In brackets is what office.js calls each thing.
//
// Tricks of style that are undone here: every variable is a global, assignments ride in arguments
// and indices, `&` and `|` stand for `&&` and `||`, and the empty string R doubles as an empty list,
// as the first plan and as a key that nothing reads. office.js also calls the deprecated
// `Buffer(text)`, for which Node prints a warning on standard error.

// [m] The input is never parsed: its bytes are the map, and a place is an index into them. The line
// break is a column of outside between one row and the next. One column is enough, because a jump
// that would clear it costs more than the shorter move that lands on it.
const input = require("fs").readFileSync(0);

// [P] parseInt stops at the end of the first line.
const leastChance = parseInt(input);

// [p, w] The head is exactly one row above the feet, which gives the length of a row.
const start = input.indexOf("|");
const rowLength = start - input.indexOf("o");

// [Z] Every chance is a whole number of twentieths, so a plan's chance times 20^99 is a whole number
// for up to 99 risky steps. After 90 of them it is below 1%, and at P=0 the chance does not matter.
const CERTAIN = 20n ** 99n;

// An action is its effort in digits, a byte of flags, a byte for each condition, and its name.
// Nothing separates them: the second letter of every name is from h to u, and the conditions are
// ordered so that none passes for one. The six actions that have no side come first.
const ACTIONS =
  "0QtDrop0PtDrop (Stand)2QLTClimb Up2SxdCrouch4PxTdStand8IpdStamp" +
  "1QxUeStep1QL|UeClimb off3RxeShuffle10OixUClamber Up4MxUeVfShort Jump7=xUeVfWgLong Jump" +
  "12IxEDUHigh Jump20AQaxVfPut your back into it!8IQxdPunch8EaxdKick";
const ACTION = /(\d+)(..+?)(.[h-u]\D+)/g;
const FIRST_WITH_A_SIDE = 63;

// A need is a set of bytes, held as bits. `>>` takes its count modulo 32, which keeps "!" (1),
// "#" (3) and "=" (29) apart from the rest, and reads `undefined`, beyond the input, as a space (0).
const SMASHABLE = 2;
const BLOCKED = 10;
const LADDER = 1 << 29;
const NEEDS = [SMASHABLE, ~BLOCKED, BLOCKED, LADDER];

// Modulo 47, the bytes that one can stand in (space, "=", "o", "|") are above 13. Line breaks and
// the digits of P, which lie above the map, are not, and neither is `undefined`.
const isInside = (byte) => byte % 47 > 13;

// [Q] The queue has a list for each effort. A list may grow while it is walked, so falls cost
// nothing. office.js keeps the best chances in the same array, under keys that are not numbers.
const queue = [[{ place: start, crouching: 0, map: input, chance: CERTAIN, plan: "" }]];
const bestChance = {};

/** Applies one action to one side, or returns nothing if a condition fails. */
function attempt({ place, crouching, map, chance }, [flags, ...conditions], side) {
  // Bit 0 of the flags is set for an action that starts standing, so the sum must be odd.
  if ((flags + crouching) % 2 === 0) return undefined;
  // Each state owns a copy of the map, which is all its memory of what was smashed.
  const after = [...map];
  let cell;
  for (const condition of conditions) {
    // Two bits each, from the lowest: how far to the side, the need, and the row.
    const need = (condition >> 2) & 3;
    cell = place + (condition % 4) * side + ((condition - 96) >> 4) * rowLength;
    if (((NEEDS[need] >> map[cell]) & 1) === 0) return undefined;
    // Whatever must be smashable gets smashed.
    if (need === 0) after[cell] = 32;
  }
  // The feet go to the cell of the last condition. Bit 1 of the flags is the new posture, and the
  // higher bits are the chance in twentieths.
  const lessened = (chance * BigInt(flags >> 2)) / 20n;
  return { place: cell, crouching: (flags >> 1) & 1, map: after, chance: lessened };
}

function expand(state, effort) {
  for (const match of ACTIONS.matchAll(ACTION)) {
    const [, cost, bytes, name] = match;
    // An action with no side is simply tried twice, and its copy is dropped as no safer.
    for (const side of [1, -1]) {
      const next = attempt(state, Buffer.from(bytes), side);
      const suffix = match.index < FIRST_WITH_A_SIDE ? "" : side > 0 ? " Right" : " Left";
      const plan = `${state.plan}\n${name}${suffix}`;
      if (next) (queue[effort + Number(cost)] ||= []).push({ ...next, plan });
    }
  }
}

// [R, E] "1e6" is shorter than the queue's length, and no plan that dear would fit in memory.
let answer = "";
for (let effort = 0; !answer && effort < 1e6; effort++) {
  for (const state of queue[effort] || []) {
    // Dividing rounds down, and P is whole, so this comparison is exact.
    if ((state.chance * 100n) / CERTAIN < leastChance) continue;
    // An earlier visit was no dearer. Unless this one is safer, it has nothing to add.
    const key = [state.place, state.crouching, state.map].join();
    if (bestChance[key] >= state.chance) continue;
    if (isInside(state.map[state.place])) {
      bestChance[key] = state.chance;
      expand(state, effort);
    } else {
      answer = `Required Effort: ${effort}${state.plan}`;
    }
  }
}
console.log(answer || "There is no hope!");
