/** The networks of `escape2`. `scripts/training/train.py` writes their weights. */
import { type Layers, Network, type Predictor } from "./network.js";
import type { PolicyNetworks } from "./policy/policy.js";
import weights from "./weights.json" with { type: "json" };

export interface Networks extends PolicyNetworks {
  readonly map: Predictor;
}

/** Weights are multiples of 1 over this. */
const SCALE = 96;
const ZERO = "#".charCodeAt(0);

let shipped: Networks | undefined;

export function shippedNetworks(): Networks {
  return (shipped ??= {
    map: new Network(unpacked(weights.map)),
    encoder: new Network(unpacked(weights.encoder)),
    head: new Network(unpacked(weights.head)),
  });
}

/**
 * Each weight is one character, so that the agent fits a contest's limit on source code. The characters
 * from "#" on stand for the multiples 0, -1, 1, -2, 2 and so on (zigzag encoding).
 */
export function unpacked(layers: readonly (readonly string[])[]): Layers {
  const weightOf = (character: string): number => {
    const code = character.charCodeAt(0) - ZERO;
    return ((code >> 1) ^ -(code & 1)) / SCALE;
  };
  return layers.map((rows) => rows.map((row) => Array.from(row, weightOf)));
}
