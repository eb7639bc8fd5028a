import type { BuildOptions } from "esbuild";

/** What every bundle for Node shares. */
export const nodeBundle: BuildOptions = {
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  logLevel: "warning",
  // It starts its workers from files of its own, so it cannot be inlined.
  external: ["tinypool"],
  // Inlined CommonJS packages still call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
};
