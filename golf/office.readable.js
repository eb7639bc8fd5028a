// office.js with its names spelled out. It runs the same search on the same table, and prints the
// same plans. In brackets is what office.js calls each thing.
//
// Tricks of style that are undone here: every variable is a global, and some are used twice, as `d`
// first holds the input and `e` the start. Assignments ride in arguments and indices. The effort
// `E` counts downwards, and the answer is written over it to stop the search. The tables hold raw
// control bytes, so office.js must be copied as a file, not pasted. It also calls the deprecated
// `Buffer(text)`, for which Node prints a warning on standard error.

// [m] The input is never parsed: its bytes are the map, and a place is an index into them. The line
// break is a column of outside between one row and the next. One column is enough, because a jump
// that would clear it costs more than the shorter move that lands on it.
const input = require("fs").readFileSync(0);

// parseInt stops at the end of the first line.
const leastChance = parseInt(input);

// [e, w] The head is exactly one row above the feet, which gives the length of a row.
const start = input.indexOf("|");
const rowLength = start - input.indexOf("o");

// An action is a byte for each condition, then its name, then its effort. Only its first condition
// may be a letter, so the next letter begins the name. Crouching needs no floor here, because it
// leads nowhere without one. The last entry has no name and changes nothing; see `expand`.
const WHEN_STANDING = [
  "\x00Crouch2",
  ",\x00Stamp8",
  "\x18)-\x06\nPut your back into it!20",
  "\x18\x19\x01Clamber Up10",
  "\x18\x0c\x11\x01High Jump12",
  "p\x10Climb Up2",
  "\x18\x01\x05\x06\nShort Jump4",
  "\x18-\x00Kick8",
  "\x04Drop0",
  "\x18)\x00Punch8",
  "\x18\x01\x05\x06\n\x0b\x0fLong Jump7",
  "p|\x01\x05Climb off1",
  "\x18\x01\x05Step1",
  "\x00",
].join("");
const WHEN_CROUCHING = ["\x18\x05Shuffle3", "\x18\x10\x00Stand4", "\x04Drop (Stand)"].join("");
const ACTION = /(.\W*)(\D*)(\d*)/g;
const GREATEST_EFFORT = 20;

// The tables hold nothing else. The rest comes from an action's offset [i] and effort [x], by a
// perfect hash: a search found an order of the actions for which these three formulas are right.
function readActions(table) {
  return [...table.matchAll(ACTION)].map(({ 1: bytes, 2: name, 3: digits, index: offset }) => {
    const effort = Number(digits);
    return {
      conditions: Buffer.from(bytes),
      name,
      effort,
      endsStanding: offset % 9 !== 0,
      hasSide: (effort & (offset + 9)) !== 0,
      riskInTwentieths: (offset % (effort + 1)) % 6,
    };
  });
}
const ACTIONS = { standing: readActions(WHEN_STANDING), crouching: readActions(WHEN_CROUCHING) };

// Bits 1 and 3 of ten are set, and `>>` takes its count modulo 32, so only "!" and "#" are blocked.
// Beyond the input a cell is NaN, which counts as 0.
const isBlocked = (byte) => ((10 >> byte) & 1) === 1;

// This holds for what one can stand in: a space, "=", "o", "|" and a smashed cell. It fails for line
// breaks, for the digits of P, which lie above the map, and for `undefined`.
const isInside = (byte) => ((byte / 6) & 6) !== 0;

/** Applies one action to one side, or returns nothing if a condition fails. */
function attempt({ place, map }, conditions, toRight) {
  // [u] Each state owns a copy of the map, which is all its memory of what was smashed.
  const after = Buffer.from(map);
  let cell;
  for (const code of conditions) {
    // [v, l] A condition gives the column modulo 4, and the row modulo 5.
    const up = ((code + 1) % 5) - 1;
    cell = place + ((toRight ? code : -code) % 4) - up * rowLength;
    // Its size gives the need, and one test serves for all. Up to 17 it needs an open cell, and up to
    // 25 a blocked one. From 26 it smashes, by adding 1 to the cell; with 1 more, only "!" becomes
    // blocked. From 104 it needs a ladder, which is the only cell that adding 4 makes blocked.
    const shift = Math.floor(code / 26);
    const byte = (after[cell] += shift % 2);
    if (isBlocked(byte + shift) !== code > 17) return undefined;
  }
  // The feet go to the cell of the last condition.
  return { place: cell, map: after };
}

// [Q] One list holds every state that was ever reached. office.js keeps the best chances in the
// same array, under keys that are not numbers.
const states = [{ map: input, standing: true, place: start, chance: 100, plan: "", effort: 0 }];
const bestChance = new Map();

// office.js notes a best chance each time that it adds a state, and notes that of the new state. So
// the last action that applies must have no risk, which is what the nameless one is for.
function expand(state, toRight) {
  for (const action of state.standing ? ACTIONS.standing : ACTIONS.crouching) {
    const moved = attempt(state, action.conditions, toRight);
    if (!moved) continue;
    const side = toRight ? " Right" : " Left";
    states.push({
      ...moved,
      standing: action.endsStanding,
      // [c] Floating point is exact enough. If a chance is a whole percentage, it and all before it
      // were computed with no rounding. Down to 0.75%, any two unequal chances or whole percentages
      // differ by over 7 parts in 10^9, and rounding adds up to less than 1 in 10^13. Lower ones
      // occur only at P=0, where the chance does not matter.
      chance: state.chance - (action.riskInTwentieths * state.chance) / 20,
      plan: `${state.plan}\n${action.name}${action.hasSide ? side : ""}`,
      effort: state.effort + action.effort,
    });
  }
}

// Uniform-cost search with no queue: the whole list is walked twice for each effort, once for each
// side [d]. It grows while it is walked, so falls cost nothing. The newest state is at most one
// action cheaper than any other, which tells when none is left.
function search() {
  for (let effort = 0; effort <= states.at(-1).effort + GREATEST_EFFORT; effort++) {
    for (const toRight of [true, false]) {
      for (const state of states) {
        if (state.effort !== effort || state.chance < leastChance) continue;
        // [k] An earlier visit was no dearer. Unless this one is safer, it has nothing to add. For
        // `standing`, office.js has the offset modulo 9, so it repeats some visits, to no effect.
        const key = [state.map, state.place, toRight, state.standing].join();
        if (bestChance.get(key) >= state.chance) continue;
        if (!isInside(state.map[state.place])) return `Required Effort: ${effort}${state.plan}`;
        bestChance.set(key, state.chance);
        expand(state, toRight);
      }
    }
  }
  return "There is no hope!";
}
console.log(search());
