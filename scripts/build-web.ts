import { copyFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

/** The browser app. Its addresses are relative, so it works in any folder of any static host. */
export async function buildWeb(outdir: string): Promise<void> {
  const { build } = await import("vite");
  await build({
    configFile: false,
    root: "src/web",
    base: "./",
    logLevel: "warn",
    worker: { format: "es" },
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
