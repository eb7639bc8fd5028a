import { copyFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import type { Plugin } from "vite";

/** The app refuses rules with keys, so it need not load their searches. */
const withoutKeys = (): Plugin => ({
  name: "without-keys",
  load: (id) =>
    /\/(searches|softlocks)\/keyed\.ts$/.test(id)
      ? "export let anyWayOut, tourOfLandmarks, findKeyedSoftlocks;"
      : null,
});

/** The browser app. Its addresses are relative, so it works in any folder of any static host. */
export async function buildWeb(outdir: string): Promise<void> {
  const { build } = await import("vite");
  await build({
    configFile: false,
    root: "src/web",
    base: "./",
    logLevel: "warn",
    plugins: [withoutKeys()],
    worker: { format: "es", plugins: () => [withoutKeys()] },
    build: {
      outDir: resolve(outdir),
      emptyOutDir: true,
      modulePreload: false,
      license: { fileName: "licenses.md" },
    },
  });
  const fontLicense = createRequire(import.meta.url).resolve("@fontsource-variable/outfit/LICENSE");
  copyFileSync(fontLicense, `${outdir}/font-license.txt`);
}
