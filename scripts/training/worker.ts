/**
 * Makes training data for `train.py`. For each line of JSON that it reads, it writes files of 32-bit
 * floats, and then an empty line.
 */
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Layers } from "../../src/maze/agent/network.js";
import { gather } from "./actor.js";
import { NativeNetwork } from "./native.js";
import { sampleOpenings } from "./openings.js";

interface Request {
  readonly map: Layers;
  /** With a policy it plays `count` decisions. Without one, it samples openings in `count` mazes. */
  readonly policy?: { readonly encoder: Layers; readonly head: Layers };
  readonly seed: number;
  readonly count: number;
  /** The start of the files' paths. */
  readonly out: string;
}

for await (const line of createInterface(process.stdin)) {
  const { policy, seed, count, out, ...request } = JSON.parse(line) as Request;
  const map = new NativeNetwork(request.map);
  if (policy) {
    const [encoder, head] = [policy.encoder, policy.head].map(
      (layers) => new NativeNetwork(layers),
    );
    const { decisions, rows } = gather({ map, encoder, head }, seed, count);
    writeFileSync(`${out}decisions`, decisions);
    writeFileSync(`${out}rows`, rows);
  } else {
    for (let index = 0; index < count; index++) {
      const rows = Float32Array.from(sampleOpenings(seed + index, map));
      writeFileSync(`${out}rows`, rows, { flag: index === 0 ? "w" : "a" });
    }
  }
  console.log();
}
