/**
 * `npm run script -- FILE [ARGS...]` runs a TypeScript file bundled just as the commands are, so
 * that benchmarks and tuning time the code that ships.
 */
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { nodeBundle } from "./bundle.js";

const [entry, ...args] = process.argv.slice(2);
// Two folders below the root, which `packagePath` relies on.
const outfile = resolve("build/run", entry.replace(/\.ts$/, "").replace(/\W+/g, "-") + ".js");
await build({ ...nodeBundle, entryPoints: [entry], outfile });
process.argv = [process.execPath, outfile, ...args];
await import(pathToFileURL(outfile).href);
