/** Synchronous reads and writes on a descriptor, which start and run faster than Node's streams. */
import { readSync, writeSync } from "node:fs";
import { systemCode } from "./errors.js";

/** A blocking read, even from a descriptor that was left non-blocking. Returns 0 at the end. */
export function readBlocking(descriptor: number, into: Uint8Array): number {
  for (;;) {
    try {
      return readSync(descriptor, into);
    } catch (error) {
      if (systemCode(error) === "EOF") return 0;
      waitIfBusy(error);
    }
  }
}

/** Writes all of the data, even to a descriptor that was left non-blocking. */
export function writeBlocking(descriptor: number, data: string | Uint8Array): void {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      waitIfBusy(error);
    }
  }
}

function waitIfBusy(error: unknown): void {
  if (systemCode(error) !== "EAGAIN") throw error;
  pause(2);
}

export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
