import { createRequire } from "node:module";
import type * as V8 from "node:v8";

/** Loaded only when it is needed, as it would slow every start. */
export function setV8Flags(flags: string): void {
  (createRequire(process.execPath)("node:v8") as typeof V8).setFlagsFromString(flags);
}

/**
 * Half of a search's first second goes to V8's optimising compiler. With less inlining and no loop
 * peeling it takes half as long, and its code is as fast on loops over typed arrays.
 */
export function optimiseSooner(): void {
  setV8Flags("--max-inlined-bytecode-size-cumulative=200 --no-turbo-loop-peeling");
}
