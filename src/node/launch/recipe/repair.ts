/** Undoes what editors, uploads and other machines do to files. It works on the copy alone. */
import { posix } from "node:path";
import { decodeText } from "../../../base/encoding.js";
import {
  binaryKind,
  HEADER,
  isAside,
  isBuildProduct,
  isCompiled,
  isScript,
  languageOf,
  MAKEFILE,
  ownFiles,
  RUN_FILE,
  startOf,
  stemOf,
  textOf,
} from "./file-kinds.js";
import { mainClassOf, properJavaPath } from "./languages.js";
import { hasMain } from "./references.js";
import type { WorkFile } from "../work/work.js";

const BYTE_ORDER_MARK = /^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/;

export function repair(files: readonly WorkFile[]): WorkFile[] {
  const isRunnable = files.some(
    (file) =>
      languageOf(file.path) ||
      (file.executable && isScript(startOf(file))) ||
      RUN_FILE.test(file.path),
  );
  const taken = new Set(files.map(({ path, upload }) => `${upload} ${path}`));
  const renamed = (file: WorkFile): WorkFile => {
    const path = properPath(isRunnable ? file : withoutTextEnding(file));
    if (taken.has(`${file.upload} ${path}`)) return file;
    taken.add(`${file.upload} ${path}`);
    return { label: file.path, ...file, path };
  };
  return files.map((file) => (file.kind === "file" ? renamed(asUnixText(file)) : file));
}

/** Leaves out what was built from source that is there too, as it may be older than that source. */
export function withoutProducts(files: readonly WorkFile[]): WorkFile[] {
  const own = ownFiles(files);
  const hasProgramIn = (languages: RegExp): boolean =>
    own.some((file) => languages.test(languageOf(file.path) ?? "") && hasMain(file));
  const [hasC, hasJava] = [hasProgramIn(/^c/), hasProgramIn(/^java$/)];
  const stemsIn = (language: string): Set<string> =>
    new Set(
      own.filter(({ path }) => languageOf(path) === language).map(({ path }) => stemOf(path)),
    );
  const [classes, typed] = [stemsIn("java"), stemsIn("typescript")];
  // Nothing builds a program that a Python or Node script starts.
  const isCalled = ({ path }: WorkFile): boolean =>
    own.some(
      (file) =>
        languageOf(file.path) &&
        !isCompiled(file.path) &&
        textOf(file).includes(`./${posix.basename(path)}`),
    );
  const isProduct = (file: WorkFile): boolean => {
    const { path, bytes } = file;
    if (/\.class$/.test(path)) return classes.has(stemOf(path).split("$")[0]);
    // A jar lists its files in plain text. One that holds none of the work's classes is a library.
    if (/\.jar$/i.test(path))
      return (
        hasJava &&
        own.some(
          (source) =>
            classes.has(stemOf(source.path)) &&
            hasMain(source) &&
            bytes.includes(classFileOf(source)),
        )
      );
    return languageOf(path) === "javascript"
      ? typed.has(stemOf(path))
      : hasC && isBuildProduct(file) && !isCalled(file);
  };
  return files.filter((file) => isAside(file.path) || !isProduct(file));
}

function classFileOf(source: WorkFile): string {
  return `${mainClassOf(source).replaceAll(".", "/")}.class`;
}

/** Notepad and some browsers save `agent.py` as `agent.py.txt`. */
function withoutTextEnding(file: WorkFile): WorkFile {
  const path = file.path.replace(/\.txt$/i, "");
  return languageOf(path) ? { ...file, path } : file;
}

/** Compilers and runtimes know an ending only in lower case. */
function properPath(file: WorkFile): string {
  const language = languageOf(file.path);
  if (language === "java") return properJavaPath(file);
  if (!/python|script/.test(language ?? "")) return file.path;
  return file.path.replace(/\.\w+$/, (ending) => ending.toLowerCase());
}

function asUnixText(file: WorkFile): WorkFile {
  const [start, { path }] = [startOf(file), file];
  const isForShell = isScript(start) || RUN_FILE.test(path) || MAKEFILE.test(path);
  if (binaryKind(start) || !(isForShell || languageOf(path) || HEADER.test(path))) return file;
  const bytes = BYTE_ORDER_MARK.test(start) ? Buffer.from(decodeText(file.bytes)) : file.bytes;
  // A script may carry an archive after its text, as a zipapp does.
  if (!isForShell || bytes.includes(0)) return { ...file, bytes };
  const text = bytes.toString("latin1").replace(/\r+\n/g, "\n");
  return { ...file, bytes: Buffer.from(text, "latin1") };
}
