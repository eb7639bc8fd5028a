/** Finds the cheapest plan, however risky. */
import { makeAnswer } from "../../../office/formats/answer.js";
import { solve } from "../../../office/solve.js";
import { readInput } from "../streams.js";

void readInput().then((text) => process.stdout.write(makeAnswer(solve(text, { chance: 0 }))));
