/** The files that were dropped or chosen. One from a folder has its path for a name. */

export async function filesIn(
  files: readonly File[],
  entries: readonly (FileSystemEntry | null)[],
): Promise<File[]> {
  const found = entries.some((entry) => entry?.isDirectory)
    ? (await Promise.all(entries.map(below))).flat()
    : files.map((file) => named(file, file.webkitRelativePath || file.name));
  return found
    .filter(({ name }) => !name.split("/").slice(1).some(isPassedOver))
    .map((file) => ({ file, key: file.name.replaceAll("/", "\0") }))
    .sort((a, b) => (a.key.includes("\0") && b.key.includes("\0") ? (a.key < b.key ? -1 : 1) : 0))
    .map(({ file }) => file);
}

function isPassedOver(name: string): boolean {
  return name.startsWith(".") || name === "node_modules";
}

function named(file: File, path: string): File {
  return path === file.name ? file : new File([file], path, { type: file.type });
}

async function below(entry: FileSystemEntry | null): Promise<File[]> {
  if (!entry) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [named(file, entry.fullPath.slice(1))];
  }
  const [reader, files] = [(entry as FileSystemDirectoryEntry).createReader(), [] as File[][]];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (some.length === 0) return files.flat();
    files.push(...(await Promise.all(some.filter((it) => !isPassedOver(it.name)).map(below))));
  }
}
