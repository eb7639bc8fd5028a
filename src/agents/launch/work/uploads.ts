/** Lays out what was handed in: archives are opened, and later uploads replace earlier ones. */
import { InputError } from "../../../base/errors.js";
import { isAside, languageOf, RUN_FILE, textOf } from "../recipe/file-kinds.js";
import { ARCHIVE, openArchive } from "./archive.js";
import type { Work, WorkFile, WorkReader } from "./work.js";

const MOST_NESTED_ARCHIVES = 3;
/** Ends the name of the folder for an archive that cannot be unpacked where it lies. */
export const UNPACKED = ".unpacked";

/** Adds the contents of each archive, which count as uploaded with it. */
export async function unpack(reader: WorkReader, given: Work): Promise<Work> {
  const files = [...given];
  let tooLarge: InputError | undefined;
  const open = async (among: Work, depth: number): Promise<void> => {
    if (depth === MOST_NESTED_ARCHIVES) return;
    for (const archive of latestFirst(among.filter(isArchive))) {
      try {
        if (tooLarge) throw tooLarge;
        const contents = await contentsOf(archive, reader, folderFor(archive, files));
        files.push(...contents);
        await open(contents, depth + 1);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        if (error.code === "too-large") tooLarge = error;
        files[files.indexOf(archive)] = { ...archive, damage: error };
      }
    }
  };
  await open(given, 0);
  return files;
}

export function isArchive({ kind, path }: WorkFile): boolean {
  return kind === "file" && ARCHIVE.test(path) && !isAside(path);
}

async function contentsOf(
  { path, bytes, upload, label = path }: WorkFile,
  reader: WorkReader,
  prefix: string,
): Promise<WorkFile[]> {
  const contents = await reader.read(await openArchive(path, bytes), prefix);
  return contents.map((file) => ({
    ...file,
    upload,
    label: `${label}/${file.path.slice(prefix.length)}`,
  }));
}

/** An archive is unpacked where it lies, unless it came with other code or a run file opens it. */
function folderFor(archive: WorkFile, files: Work): string {
  const [, folder, name] = /^(.*\/|)(.*)$/s.exec(archive.path) ?? [];
  // What lies in an archive has a label that starts with the archive's.
  const isOuter = ({ path, label = path }: WorkFile): boolean =>
    !!archive.label?.startsWith(`${label}/`);
  const isInTheWay = (file: WorkFile): boolean =>
    RUN_FILE.test(file.path)
      ? textOf(file).includes(name)
      : file.upload === archive.upload &&
        (!!languageOf(file.path) || (isArchive(file) && !isOuter(file)));
  const isApart = files.some((file) => file !== archive && isInTheWay(file));
  return isApart ? `${archive.path}${UNPACKED}/` : folder;
}

export function uploadOf({ upload = 0 }: WorkFile): number {
  return upload;
}

function latestFirst(files: Work): WorkFile[] {
  return files.toSorted((a, b) => uploadOf(b) - uploadOf(a));
}

/**
 * The versions of the work, latest first. An upload is seen among all the others, since it may need
 * them, and then alone, since they may clash with it.
 */
export function* versionsOf(all: Work): Generator<{ upload: number; files: Work }> {
  const sorted = latestFirst(all);
  for (const upload of new Set(sorted.map(uploadOf))) {
    const isTooLate = (file: WorkFile): boolean =>
      uploadOf(file) > upload && (!!languageOf(file.path) || RUN_FILE.test(file.path));
    // Of files with one path the last counts, so later code only fills gaps.
    const ordered = [
      ...sorted.filter(isTooLate),
      ...sorted.filter((file) => !isTooLate(file)).reverse(),
    ];
    const alone = all.filter((file) => uploadOf(file) === upload);
    if (alone.length < all.length) yield { upload, files: byPath(ordered) };
    yield { upload, files: byPath(alone) };
  }
}

function byPath(files: Work): WorkFile[] {
  // A link and a folder of one name are both kept, so that writing them is refused.
  const keyOf = ({ path, kind }: WorkFile): string => (kind === "folder" ? `${path}/` : path);
  return [...new Map(files.map((file) => [keyOf(file), file])).values()];
}
