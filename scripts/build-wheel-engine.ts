import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { nodeBundle } from "./bundle.js";

const TARGET = "python/getaway_maze/maze-engine.mjs";

/** The engine as one file inside the Python package, so that a wheel needs only Node. */
export async function buildWheelEngine(entry: string): Promise<void> {
  const { outputFiles, metafile } = await build({
    ...nodeBundle,
    entryPoints: [entry],
    write: false,
    metafile: true,
  });
  // A wheel has no node_modules, so the file itself carries the licences of all that is in it.
  const folders = Object.keys(metafile.inputs).map(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? ".",
  );
  const licences = [...new Set(folders)].map(licenceIn);
  writeFileSync(TARGET, `${withConstants(outputFiles[0].text)}\n/*!\n${licences.join("\n")}*/\n`);
}

/**
 * esbuild writes every top-level declaration as `var`, which V8 must load and check at each use. This
 * restores `const` to the names in capitals, and so saves about a tenth of a step's time.
 */
function withConstants(code: string): string {
  return code.replace(/^var (?=[A-Z][A-Z_\d]* = )/gm, "const ");
}

function licenceIn(folder: string): string {
  const { name } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8")) as { name: string };
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (file === undefined) throw new Error(`${name} has no licence file`);
  return `${name}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`;
}
