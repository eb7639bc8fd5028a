import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** The path of a file in this package. This source and every bundle of it lie two folders deep. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export function packageVersion(): string {
  const manifest = readFileSync(packagePath("package.json"), "utf8");
  return (JSON.parse(manifest) as { version: string }).version;
}
