/** Builds `dist/`. Arguments name the parts to build; none means all. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, resolve } from "node:path";
import { build, type BuildOptions } from "esbuild";
import { buildIcpc } from "./build-icpc.js";
import { buildWeb } from "./build-web.js";
import { buildWheelEngine } from "./build-wheel-engine.js";
import { lazyModules, nodeBundle } from "./bundle.js";

/** Scripts that run on a thread or in a process of their own, by their names in `dist/bin/`. */
const WORKERS = {
  "job-worker": "src/cli/levels/job-worker.ts",
  "maze-worker": "src/agents/judging/game-worker.ts",
  "maze-engine": "src/cli/python-engine.ts",
};

const commonJs: BuildOptions = {
  ...nodeBundle,
  format: "cjs",
  banner: { js: 'const here = require("node:url").pathToFileURL(__filename);' },
  define: { "import.meta.url": "here" },
  // Node reads all of a bundle at each start, and a shorter one faster.
  minify: true,
};

function entriesIn(folder: string): Record<string, string> {
  const files = readdirSync(folder);
  return Object.fromEntries(files.map((file) => [basename(file, ".ts"), `${folder}/${file}`]));
}

/** A command as one function for `src/cli/launch/getaway.ts`, and the bytecode that a small run of it makes. */
async function buildQuickCommand(name: string, outdir: string): Promise<void> {
  const contents = `import { runGetaway } from "./getaway.js";
    import * as loaded from "./levels/commands/${name}.js";
    runGetaway({ "": { ${name}: async () => loaded } });`;
  // Commander loads this slow module for a kind of subcommand that we do not have.
  const alias = { "node:child_process": "node:events" };
  const stdin = { contents, resolveDir: "src/cli" };
  // A run that needs the reports or `--watch` is not given to this bundle.
  const external = [...(commonJs.external ?? []), "./reports/publish.js", "./watch.js"];
  const { outputFiles } = await build({ ...commonJs, stdin, alias, external, write: false });
  // A script cannot use import() itself.
  const body = outputFiles[0].text.replaceAll('import("tinypool")', 'load("tinypool")');
  writeFileSync(
    `${outdir}/getaway-${name}.cjs`,
    `(function (require, __filename, load) {${body}\n})`,
  );
  // Commander reads arguments differently after -e, and V8 refuses bytecode from under other flags.
  const warmUp = `process.execArgv = [];
    v8.setFlagsFromString = () => {};
    const { script, cache } = require(process.argv[1]);
    process.on("exit", () => fs.writeFileSync(cache, script.createCachedData()));`;
  const args = [resolve(outdir, "getaway.cjs"), name, "cases/published/intro-1.txt"];
  const env = { ...process.env, GITHUB_ACTIONS: "" };
  execFileSync(process.execPath, ["-e", warmUp, ...args], { env });
}

const parts: Record<string, (outdir: string) => Promise<unknown>> = {
  /** Commands and workers. They share chunks, and a command loads only those it needs. */
  bin: async (outdir) => {
    await build({
      ...nodeBundle,
      entryPoints: {
        ...entriesIn("src/cli/bin"),
        ...WORKERS,
      },
      splitting: true,
      outdir,
    });
    // One file that needs no other, as it is copied into an agent's folder to run there.
    await build({
      ...commonJs,
      entryPoints: ["src/agents/launch/recipe/strip-types.ts"],
      outfile: `${outdir}/strip-types.cjs`,
    });
    await build({
      ...commonJs,
      entryPoints: ["src/cli/launch/getaway.ts"],
      external: ["../bin/all-commands.js"],
      banner: {},
      outfile: `${outdir}/getaway.cjs`,
    });
    for (const name of ["solve", "check"]) await buildQuickCommand(name, outdir);
    await buildWheelEngine(WORKERS["maze-engine"]);
  },
  icpc: buildIcpc,
  web: buildWeb,
  lib: (outdir) =>
    build({
      entryPoints: { office: "src/levels/index.ts", maze: "src/maze/index.ts" },
      bundle: true,
      splitting: true,
      format: "esm",
      platform: "neutral",
      target: "es2023",
      // Inlined, the used parts of the editors' libraries load several times faster than their packages.
      mainFields: ["module", "main"],
      plugins: [lazyModules],
      outdir,
    }),
  types: async () => {
    const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
    const child = spawn(process.execPath, [tsc, "-p", "tsconfig.types.json"], { stdio: "inherit" });
    await once(child, "close");
    if (child.exitCode !== 0) throw new Error("tsc could not write the type declarations");
  },
};

const asked = process.argv.slice(2);
const names = asked.length > 0 ? [...new Set(asked)] : Object.keys(parts);
for (const name of names) {
  if (!Object.hasOwn(parts, name)) {
    console.error(`no part "${name}"; the parts are ${Object.keys(parts).join(", ")}`);
    process.exit(2);
  }
}

// No part reads what another writes, so all are built at once.
await Promise.all(
  names.map((name) => {
    rmSync(`dist/${name}`, { recursive: true, force: true });
    return parts[name](`dist/${name}`);
  }),
);
