#!/usr/bin/env node
/**
 * The `getaway` command. Node's module loader and the option parser take longer to start than a
 * small map takes to solve, so a plain `getaway solve` runs from one precompiled script without
 * them. Everything else goes to the full program.
 */
import { loadPrecompiled } from "../../node/precompiled.js";
import { parsePlainSolve } from "./plain-solve.js";
import type * as Quick from "./solve.js";

const plain = parsePlainSolve(process.argv.slice(2));
if (plain)
  void (loadPrecompiled(`${__dirname}/quick-solve.cjs`, require) as typeof Quick).run(plain);
else void import("../bin/getaway.js");
