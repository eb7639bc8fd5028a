/** Runs the agent's networks in `forward.c`, which `train.py` compiles. */
import { createRequire } from "node:module";
import { resolve } from "node:path";
import type { Layers, Predictor } from "../../src/maze/agent/network.js";

type Bind = (weights: Float32Array, sizes: Int32Array, signal: Float32Array) => () => void;

/** As in `forward.c`. */
const BLOCK = 32;
const WIDEST = 256;

const bind = createRequire(import.meta.url)(resolve("build/forward.node")) as Bind;

export class NativeNetwork implements Predictor {
  private readonly weights: Float32Array;
  private readonly sizes: Int32Array;
  private readonly signal = new Float32Array(WIDEST);
  private readonly run: () => void;

  constructor(layers: Layers) {
    const padded = (row: readonly number[]): number[] => [
      ...row,
      ...Array<number>(-row.length & (BLOCK - 1)).fill(0),
    ];
    this.weights = Float32Array.from(layers.flat().flatMap(padded));
    this.sizes = Int32Array.of(layers[0].length - 1, ...layers.map((rows) => rows[0].length));
    this.run = bind(this.weights, this.sizes, this.signal);
  }

  apply(features: Float32Array): Float32Array {
    this.signal.set(features);
    this.run();
    return this.signal;
  }
}
