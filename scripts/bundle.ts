import type { BuildOptions, Plugin } from "esbuild";

/**
 * The readers of editors' files build tables and schemas as they load, picocolors opens standard output,
 * and most runs use neither. This puts a `require` in front of each function, so esbuild delays that work.
 */
export const lazyModules: Plugin = {
  name: "lazy-modules",
  setup(build) {
    const filter = /\/editors\/editor-file\.js$|^picocolors$/;
    build.onResolve({ filter }, ({ path, resolveDir, kind }) =>
      kind === "import-statement" ? { path, namespace: "lazy", pluginData: resolveDir } : undefined,
    );
    build.onLoad({ filter: /^/, namespace: "lazy" }, ({ path, pluginData }) => ({
      contents: (path === "picocolors" ? ["createColors"] : ["editorLevels", "caseOf", "roomOf"])
        .map((name) => `export const ${name} = (...args) => require("${path}").${name}(...args);`)
        .join("\n"),
      resolveDir: pluginData as string,
    }));
  },
};

/** What every bundle for Node shares. */
export const nodeBundle: BuildOptions = {
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  logLevel: "warning",
  plugins: [lazyModules],
  // It starts its workers from files of its own, so it cannot be inlined.
  external: ["tinypool"],
  // Inlined CommonJS packages still call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
};
