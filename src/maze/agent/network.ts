/** A multilayer perceptron with rectified linear units. `scripts/training/` fits the weights. */

/** For each layer, a row of weights for each input, and then a row of biases. */
export type Layers = readonly (readonly (readonly number[])[])[];

/** Outputs are summed this many at a time, in local variables. */
const BLOCK = 8;

interface Layer {
  /** The rows, each padded to a whole number of blocks. */
  readonly weights: Float64Array;
  readonly inputs: number;
  readonly outputs: Float32Array;
}

export class Network {
  private readonly layers: readonly Layer[];
  /** The inputs of a layer that are not zero, which are about half: their rows, and their values. */
  private readonly rows: Int32Array;
  private readonly values: Float64Array;

  constructor(layers: Layers) {
    this.layers = layers.map((rows) => {
      const width = BLOCK * Math.ceil(rows[0].length / BLOCK);
      const weights = new Float64Array(rows.length * width);
      rows.forEach((row, index) => weights.set(row, index * width));
      return { weights, inputs: rows.length - 1, outputs: new Float32Array(width) };
    });
    const most = Math.max(...layers.map((rows) => rows.length));
    this.rows = new Int32Array(most);
    this.values = new Float64Array(most);
  }

  /** The outputs, in an array that the next call overwrites. */
  apply(features: Float32Array): Float32Array {
    const { layers } = this;
    let signal = features;
    for (let depth = 0; depth < layers.length; depth++) {
      signal = this.pass(layers[depth], signal, depth > 0);
    }
    return signal;
  }

  private pass(layer: Layer, signal: Float32Array, rectify: boolean): Float32Array {
    const { weights, inputs, outputs } = layer;
    const { rows, values } = this;
    const width = outputs.length;
    let count = 0;
    for (let input = 0; input < inputs; input++) {
      const value = signal[input];
      rows[count] = input * width;
      values[count] = value;
      count += rectify ? +(value > 0) : +(value !== 0);
    }
    rows[count] = inputs * width;
    values[count++] = 1;
    for (let first = 0; first < width; first += BLOCK) {
      // prettier-ignore
      let a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0;
      for (let index = 0; index < count; index++) {
        const at = (rows[index] + first) & 0xfffffff;
        const value = values[index];
        a += value * weights[at];
        b += value * weights[at + 1];
        c += value * weights[at + 2];
        d += value * weights[at + 3];
        e += value * weights[at + 4];
        f += value * weights[at + 5];
        g += value * weights[at + 6];
        h += value * weights[at + 7];
      }
      outputs[first] = a;
      outputs[first + 1] = b;
      outputs[first + 2] = c;
      outputs[first + 3] = d;
      outputs[first + 4] = e;
      outputs[first + 5] = f;
      outputs[first + 6] = g;
      outputs[first + 7] = h;
    }
    return outputs;
  }
}

/** What the agent needs of a network. Training swaps in a faster one. */
export type Predictor = Pick<Network, "apply">;
