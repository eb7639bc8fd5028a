/** Builds the `getaway` launcher, and the precompiled script behind a plain `getaway solve`. */
import { writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { build } from "esbuild";
import { bytecodePath, compile } from "../src/node/precompiled.js";
import { nodeBundle } from "./bundle.js";

export async function buildQuickStart(outdir: string): Promise<void> {
  await build({
    ...nodeBundle,
    format: "cjs",
    banner: {},
    entryPoints: { getaway: "src/cli/quick/launch.ts", "quick-solve": "src/cli/quick/solve.ts" },
    // From the launcher's source and from its bundle alike, this leads to the full program.
    external: ["../bin/getaway.js"],
    outExtension: { ".js": ".cjs" },
    outdir,
  });
  const file = `${outdir}/quick-solve.cjs`;
  // Compiles every function now. The flag must be back before saving, for V8 checks it on loading.
  setFlagsFromString("--no-lazy");
  const script = compile(file);
  setFlagsFromString("--lazy");
  writeFileSync(bytecodePath(file), script.createCachedData());
}
