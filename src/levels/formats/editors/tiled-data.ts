/** Decodes the tiles of a Tiled layer, never unpacking more than the layer says it has. */
/*! Bundles fflate and fzstd: MIT License, Copyright (c) 2020, 2026 Arjun Barrett */
import { Gunzip, Unzlib } from "fflate/browser";
import { Decompress } from "fzstd";
import { InputError } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import { SAVE_AGAIN } from "./document.js";
import type { Chunk, Layer } from "./tiled-model.js";

/** The four highest bits of a gid say how its tile is flipped. */
export const GID_MASK = 0x0fffffff;

type Unpacker = new (onData: (bytes: Uint8Array) => void) => {
  push: (bytes: Uint8Array, isLast: boolean) => void;
};

const UNPACKERS = new Map<string, Unpacker>([
  ["gzip", Gunzip],
  ["zlib", Unzlib],
  ["zstd", Decompress],
]);

/** Deflate unpacks this many bytes into some 16 MB at most. */
const SLICE = 1 << 14;
/** What RFC 8878 asks every zstd decoder to support. */
const USUAL_WINDOW = 8 << 20;

/** The gids of a chunk, row by row, with their flip bits. */
export function gidsOf({ width, height, data }: Chunk, layer: Layer): Uint32Array {
  const fault = (why: string): InputError =>
    new InputError("bad-layer", `the layer ${quote(layer.name)} ${why}; ${SAVE_AGAIN}`);
  const gids = new Uint32Array(width * height);
  let count: number;
  try {
    count = decodeInto(gids, data, layer);
  } catch (error) {
    throw fault(error instanceof InputError ? error.message : "has damaged data");
  }
  if (count === gids.length) return gids;
  throw fault(
    `holds ${count > gids.length ? "more" : "fewer"} tiles than its ${width} by ${height}`,
  );
}

/** Returns how many gids there are, or any larger number than fits if there are too many. */
function decodeInto(gids: Uint32Array, data: Chunk["data"], layer: Layer): number {
  if (typeof data !== "string") return copy(data, gids);
  const { encoding = "base64", compression = "" } = layer;
  if (encoding === "csv") return copy(csvValues(data), gids);
  if (encoding !== "base64") throw unknown("encoding", encoding);
  const packed = fromBase64(data);
  const bytes = new Uint8Array(gids.buffer);
  const length = unpack(packed, compression, bytes);
  const view = new DataView(gids.buffer);
  for (let at = 0; at < gids.length; at++) gids[at] = view.getUint32(4 * at, true);
  return length / 4;
}

function fromBase64(text: string): Uint8Array {
  const binary = atob(text);
  return new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
}

function unknown(what: string, name: string): InputError {
  return new InputError("bad-layer", `has the unknown ${what} ${quote(name)}`);
}

function* csvValues(text: string): Generator<number | string> {
  for (const [value] of text.matchAll(/[^\s,]+/g)) {
    const gid = Number(value);
    yield Number.isNaN(gid) ? value : gid;
  }
}

function copy(values: Iterable<unknown>, gids: Uint32Array): number {
  let count = 0;
  for (const value of values) {
    if (count === gids.length) return Infinity;
    gids[count] = typeof value === "number" ? value : 0;
    if (gids[count++] !== value) {
      throw new InputError("bad-layer", `has ${quote(String(value))} in place of tile ${count}`);
    }
  }
  return count;
}

function unpack(packed: Uint8Array, compression: string, bytes: Uint8Array): number {
  let length = 0;
  const take = (part: Uint8Array): void => {
    // Throws a RangeError if the part does not fit, and so ends the unpacking.
    bytes.set(part, (length += part.length) - part.length);
  };
  const Unpacker = UNPACKERS.get(compression);
  if (!Unpacker && compression !== "") throw unknown("compression", compression);
  if (compression === "zstd" && zstdWindow(packed) > bytes.length * 2 + USUAL_WINDOW)
    return Infinity;
  try {
    const stream = Unpacker ? new Unpacker(take) : { push: take };
    for (let at = 0; at < packed.length; at += SLICE) {
      stream.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
    }
  } catch (error) {
    if (length <= bytes.length) throw error;
  }
  return length;
}

/** The bytes that a decoder sets aside for a zstd frame, from its header (RFC 8878, 3.1.1.1). */
function zstdWindow(frame: Uint8Array): number {
  const [flags, descriptor] = [frame[4], frame[5]];
  const isOneSegment = (flags & 0x20) !== 0;
  if (!isOneSegment) return 2 ** (10 + (descriptor >> 3)) * (1 + (descriptor & 7) / 8);
  const sizeAt = 5 + [0, 1, 2, 4][flags & 3];
  const size = frame.subarray(sizeAt, sizeAt + (1 << (flags >> 6)));
  return size.reduceRight((sum, byte) => sum * 256 + byte, 0);
}
