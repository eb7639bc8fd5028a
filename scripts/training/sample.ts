/** Makes training data for `train.py`: reads a request in JSON, and writes rows of 32-bit floats. */
import { appendFileSync, readFileSync } from "node:fs";
import { type Layers, Network } from "../../src/maze/agent/map/network.js";
import { sampleOpenings } from "./openings.js";

interface Request {
  /** The model to explore with. */
  readonly layers: Layers;
  readonly seeds: readonly number[];
  readonly out: string;
}

const request = readFileSync(0, "utf8");
if (request !== "") {
  const { layers, seeds, out } = JSON.parse(request) as Request;
  const network = new Network(layers);
  for (const seed of seeds) {
    appendFileSync(out, new Uint8Array(Float32Array.from(sampleOpenings(seed, network)).buffer));
  }
}
