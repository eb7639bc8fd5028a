import { resolve } from "node:path";
import type { Plugin, Rolldown } from "vite";

const ADDRESS = "?address";

/** `FILE?address` is the URL of a worker. Unlike Vite's own workers, it shares its chunks with the page. */
const workers: Plugin = {
  name: "workers",
  load(id) {
    if (!id.endsWith(ADDRESS)) return null;
    const chunk = this.emitFile({ type: "chunk", id: id.slice(0, -ADDRESS.length) });
    return `export default import.meta.ROLLUP_FILE_URL_${chunk};`;
  },
};

/** The modules with which each part of a first view begins. */
const ROOTS = {
  shell: /web\/main\.tsx$/,
  office: /web\/office\/(start\.ts|page\.tsx)$/,
  solver: /office\.worker\.ts$/,
  maze: /web\/maze\/(start\.ts|views\/page\.tsx)$/,
  agents: /maze\.worker\.ts$/,
};

/**
 * Names a module's chunk by the first views that need it, as many small files compress badly. What a worker may
 * fetch later stays apart from the page's own code, which cannot run there.
 */
function chunkOf(id: string, context: Rolldown.ChunkingContext): string | null {
  const usersBy = (...ways: ("importers" | "dynamicImporters")[]): string[] => {
    const users = new Set([id]);
    for (const user of users)
      for (const other of ways.flatMap((way) => context.getModuleInfo(user)?.[way] ?? []))
        users.add(other);
    return [...users];
  };
  const users = usersBy("importers");
  const parts = Object.entries(ROOTS)
    .filter(([, root]) => users.some((user) => root.test(user)))
    .map(([name]) => name);
  if (parts.length === 0) return null;
  const isShared = usersBy("importers", "dynamicImporters").some((it) => it.endsWith(".worker.ts"));
  return `${parts.includes("shell") ? "shell" : parts.join("-")}${isShared ? "-core" : ""}`;
}

/** The browser app. Its addresses are relative, so it works in any folder of any static host. */
export async function buildWeb(outdir: string): Promise<void> {
  const { build } = await import("vite");
  await build({
    configFile: false,
    root: "src/web",
    base: "./",
    logLevel: "warn",
    plugins: [workers],
    build: {
      outDir: resolve(outdir),
      emptyOutDir: true,
      modulePreload: false,
      license: { fileName: "licenses.md" },
      rolldownOptions: {
        output: {
          codeSplitting: {
            groups: [{ name: chunkOf, debugName: "first views" }],
            includeDependenciesRecursively: false,
          },
        },
      },
    },
  });
}
