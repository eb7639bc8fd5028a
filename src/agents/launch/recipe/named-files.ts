/** What is copied along with a single file, whose folder may hold much that is none of its business. */
import { refersTo } from "./references.js";
import { HEADER, isScript, languageOf, startOf, stemOf, textOf } from "./file-kinds.js";
import type { TreeEntry } from "../work/tree.js";
import { type WorkFile, WorkReader } from "../work/work.js";

/** Reads a file, and those of its neighbours that it names, directly or through other code. */
export async function readWithNamed(
  first: TreeEntry,
  neighbours: readonly TreeEntry[],
): Promise<WorkFile[]> {
  const reader = new WorkReader();
  const files = await reader.read([first]);
  let rest = neighbours;
  // The loop also visits the files that it appends.
  for (const file of files) {
    if (!languageOf(file.path) && !HEADER.test(file.path) && !isScript(startOf(file))) continue;
    const named = rest.filter((entry) => names(file, entry));
    rest = rest.filter((entry) => !named.includes(entry));
    files.push(...(await reader.read(named)));
  }
  return files;
}

function names(file: WorkFile, { name, kind }: TreeEntry): boolean {
  const text = textOf(file);
  if (kind === "folder") {
    const isImported = /^\w+$/.test(name) && new RegExp(`\\b(import|from) ${name}\\b`).test(text);
    return isImported || ["'", '"', "/", " "].some((lead) => text.includes(`${lead}${name}/`));
  }
  if (name === "package.json") return /script/.test(languageOf(file.path) ?? "");
  const isImplementation = HEADER.test(file.path) && stemOf(file.path) === stemOf(name);
  const inText = name.includes(".") ? [name] : [`/${name}`, `"${name}"`, `'${name}'`];
  return isImplementation || refersTo(file, name) || inText.some((word) => text.includes(word));
}
