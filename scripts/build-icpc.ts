import { build, type Plugin } from "esbuild";
import { lazyModules, nodeBundle } from "./bundle.js";

/** The puzzle has no coins, no keys and no physics, so none of this code ever runs on its cases. */
const withoutOtherGames: Plugin = {
  name: "without other games",
  setup: (bundle) =>
    bundle.onLoad(
      {
        filter:
          /searches[\\/](keyed|planner|prover|refuter|tours)\b|platformer[\\/](moves|ways)|airspace|near-miss|platformer-task/,
      },
      () => ({
        contents: "",
        loader: "empty",
      }),
    ),
};

/** Programs that leave the package: validators and submissions for contests, and a starter. */
export async function buildIcpc(outdir: string): Promise<void> {
  const prelude = await build({
    entryPoints: ["src/contests/node-18.ts"],
    format: "iife",
    write: false,
  });
  await build({
    ...nodeBundle,
    entryPoints: ["src/contests/programs/*.ts"],
    // With no `require` and no `import` statement, a file runs as CommonJS and as a module alike.
    format: "iife",
    banner: { js: prelude.outputFiles[0].text },
    target: "node18",
    // Contest systems limit the size of a submission, typically to 128 KiB.
    minify: true,
    lineLimit: 120,
    plugins: [lazyModules, withoutOtherGames],
    logOverride: { "import-is-undefined": "silent" },
    outdir,
  });
  await build({
    entryPoints: ["templates/agents/typescript/agent.ts"],
    outfile: `${outdir}/starter.mjs`,
    logLevel: "warning",
  });
}
