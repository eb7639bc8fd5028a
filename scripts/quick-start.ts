/** Builds the `getaway` launcher, and the CommonJS bundle behind a plain `getaway solve`. */
import { build } from "esbuild";
import { nodeBundle } from "./bundle.js";

export async function buildQuickStart(outdir: string): Promise<void> {
  await build({
    ...nodeBundle,
    format: "cjs",
    banner: {},
    entryPoints: { getaway: "src/cli/quick/launch.ts", "quick-solve": "src/cli/quick/solve.ts" },
    // These are loaded at run time. Each .js path is right for the source and for the bundle.
    external: ["../bin/getaway.js", "./quick-solve.cjs", "./solve-level.js"],
    outExtension: { ".js": ".cjs" },
    // Node reads all of the bundle at each start, and a shorter one faster.
    minify: true,
    outdir,
  });
}
