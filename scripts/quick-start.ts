/** Builds the `getaway` launcher, and the CommonJS bundle behind a plain `getaway solve`. */
import { build } from "esbuild";
import { nodeBundle } from "./bundle.js";

export async function buildQuickStart(outdir: string): Promise<void> {
  await build({
    ...nodeBundle,
    format: "cjs",
    banner: {},
    entryPoints: { getaway: "src/cli/quick/launch.ts", "quick-solve": "src/cli/quick/solve.ts" },
    // The launcher loads these at run time. The first path is right for its source and its bundle.
    external: ["../bin/getaway.js", "./quick-solve.cjs"],
    outExtension: { ".js": ".cjs" },
    outdir,
  });
}
