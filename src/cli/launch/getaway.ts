#!/usr/bin/env node
/**
 * The `getaway` command. To load and compile it takes longer than to solve a small map. So the build gives
 * the commonest commands a bundle each, with its bytecode for the Node that built it.
 */
import { existsSync, readFileSync } from "node:fs";
import { Script } from "node:vm";

const filename = `${__dirname}/getaway-${process.argv[2]}.cjs`;
export const cache = `${filename}.${process.arch}-${process.versions.v8}.cache`;
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
/** The bundle of `check` lacks the reports and `--watch`. */
const isPlain =
  process.argv[2] !== "check" ||
  (process.env.GITHUB_ACTIONS !== "true" && !/ --(html|junit|watch)/.test(process.argv.join(" ")));
export const script =
  isPlain &&
  existsSync(filename) &&
  new Script(readFileSync(filename, "utf8"), { filename, cachedData });

type Bundle = (require: unknown, filename: string, load: (name: string) => unknown) => void;

if (script) (script.runInThisContext() as Bundle)(require, filename, (name) => import(name));
else void import("../bin/all-commands.js");
