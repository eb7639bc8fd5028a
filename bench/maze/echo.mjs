// The cheapest possible agent: it answers every sight line with a turn of a small circle.
import { readSync, writeSync } from "node:fs";

const buffer = Buffer.alloc(1 << 16);
let [turn, first] = [0, 0];
for (let length; (length = readSync(0, buffer)) > 0;) {
  for (let index = 0; index < length; index++) {
    first ||= buffer[index];
    if (buffer[index] !== 10) continue;
    if (!"-mp".includes(String.fromCharCode(first))) writeSync(1, `${"NESW"[turn++ % 4]}\n`);
    first = 0;
  }
}
