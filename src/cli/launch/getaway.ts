#!/usr/bin/env node
/**
 * The `getaway` command. Node's ES module loader takes longer to start than a small map takes to solve,
 * so the build gives the commonest commands a CommonJS bundle each. Any other goes to the whole program.
 */
import { existsSync } from "node:fs";
import nodeModule from "node:module";

// From 22.8 on, Node can cache the compiled code of whatever is loaded after this call.
(nodeModule as { enableCompileCache?: () => unknown }).enableCompileCache?.();

const bundle = `${__dirname}/getaway-${process.argv[2]}.cjs`;
// eslint-disable-next-line @typescript-eslint/no-require-imports -- import() would start that loader
if (existsSync(bundle)) require(bundle);
else void import("../bin/all-commands.js");
