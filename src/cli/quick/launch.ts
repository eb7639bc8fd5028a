#!/usr/bin/env node
/**
 * The `getaway` command. Node's ES module loader and the option parser take longer to start than a
 * small map takes to solve, so a plain `getaway solve` runs from one CommonJS bundle without them.
 * Everything else goes to the full program.
 */
import nodeModule from "node:module";
import { parsePlainSolve } from "./plain-solve.js";
import type * as Quick from "./solve.js";

// From 22.8 on, Node can cache the compiled code of whatever is loaded after this call.
(nodeModule as { enableCompileCache?: () => unknown }).enableCompileCache?.();

const plain = parsePlainSolve(process.argv.slice(2));
// eslint-disable-next-line @typescript-eslint/no-require-imports -- import() would start the ES module loader
if (plain) void (require("./quick-solve.cjs") as typeof Quick).run(plain);
else void import("../bin/getaway.js");
