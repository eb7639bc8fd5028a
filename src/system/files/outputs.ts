/**
 * Writes results that people go on to edit. Beside each file lies a hidden receipt of what was
 * written, by which a later run knows whether the file has been edited, and how much it covers.
 */
import { createHash } from "node:crypto";
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as v from "valibot";
import { orElse } from "../../base/errors.js";
import { Count, makeVersioned, parseVersioned } from "../../base/versioned.js";
import { onFile, sourceName } from "./errors.js";
import { readText } from "./read.js";
import { writeText } from "./write.js";

const Receipt = v.object({
  hash: v.string(),
  /** Each part of the result, and how full it is. */
  parts: v.array(v.tuple([v.string(), Count])),
  seed: v.optional(Count),
});

type Receipt = v.InferOutput<typeof Receipt>;

const RECEIPT = { name: "receipt", version: 1, schema: Receipt };

export interface Output extends Omit<Receipt, "hash"> {
  readonly text: string;
}

export interface Saved {
  readonly path: string;
  /** Why that is not the first place, if it is not. */
  readonly notice?: string;
}

/** Writes to the first of the places 1, 2, 3... where nothing edited and nothing fuller is lost. */
export function saveOutput(placeOf: (count: number) => string, output: Output): Saved {
  const { text, parts, seed } = output;
  const hash = hashOf(text);
  let firstReason: string | undefined;
  for (let count = 1; ; count++) {
    const path = placeOf(count);
    const old = onFile("write", path, () => statSync(path, { throwIfNoEntry: false }));
    const reason = old?.isFile() && old.size > 0 ? reasonToKeep(path, output) : undefined;
    if (reason === undefined) {
      writeText(path, text);
      // A pipe or a device holds nothing to lose.
      if (!old || old.isFile())
        writeText(receiptPath(path), `${makeVersioned(RECEIPT, { hash, parts, seed })}\n`);
    } else if (receiptOf(path)?.hash !== hash) {
      firstReason ??= reason;
      continue;
    }
    // Either it is written, or this same text was written here before somebody edited it.
    const kept = `${sourceName(placeOf(1))} is kept, as ${firstReason}`;
    return { path, notice: firstReason && `${kept}. The new one is ${sourceName(path)}.` };
  }
}

/** `grades.csv`, `grades-2.csv`, `grades-3.csv`... */
export function numbered(path: string): (count: number) => string {
  return (count) => (count === 1 ? path : path.replace(/(\.\w+)?$/, `-${count}$1`));
}

export function receiptOf(path: string): Receipt | undefined {
  if (!existsSync(path)) return undefined;
  return orElse(undefined, () => parseVersioned(RECEIPT, readText(receiptPath(path))));
}

function reasonToKeep(path: string, { text, parts }: Output): string | undefined {
  const [receipt, hash] = [receiptOf(path), hashOf(onFile("read", path, () => readFileSync(path)))];
  if (hash === hashOf(text)) return undefined;
  if (!receipt) return "it may have been edited";
  if (receipt.hash !== hash) return "it has been edited";
  const now = new Map(parts);
  const isFuller = receipt.parts.some(([name, size]) => size > (now.get(name) ?? -1));
  return isFuller ? "it holds a fuller result" : undefined;
}

function receiptPath(path: string): string {
  const real = realpathSync(path);
  return join(dirname(real), `.${basename(real)}.receipt`);
}

function hashOf(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}
