import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** The path of a file in this package. This file and its bundles must lie two folders below the root. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export function packageVersion(): string {
  const manifest = readFileSync(packagePath("package.json"), "utf8");
  return (JSON.parse(manifest) as { version: string }).version;
}
