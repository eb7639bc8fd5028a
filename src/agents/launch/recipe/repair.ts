/** Undoes what editors, uploads and other machines do to files. It works on the copy alone. */
import { decodeText } from "../../../base/encoding.js";
import {
  binaryKind,
  HEADER,
  isScript,
  languageOf,
  MAKEFILE,
  RUN_FILE,
  startOf,
} from "./file-kinds.js";
import { properJavaPath } from "./languages.js";
import type { Work, WorkFile } from "../work/work.js";

const BYTE_ORDER_MARK = /^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/;

export function repair(files: Work): WorkFile[] {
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
