/** Leaves out what was built from source that is there too, as it may be older than that source. */
import { posix } from "node:path";
import type { Work, WorkFile } from "../work/work.js";
import { isAside, isBuildProduct, languageOf, ownFiles, stemOf, textOf } from "./file-kinds.js";
import { mainClassOf } from "./languages.js";
import { hasMain } from "./references.js";

export function withoutProducts(files: Work): Work {
  const own = ownFiles(files);
  const writtenIn = (languages: RegExp): Work =>
    own.filter(({ path }) => languages.test(languageOf(path) ?? ""));
  const [java, typed, scripts] = [/^java$/, /typescript/, /python|script/].map(writtenIn);
  const hasC = writtenIn(/^c/).some(hasMain);
  const classFiles = java
    .filter(hasMain)
    .map((it) => `${mainClassOf(it).replaceAll(".", "/")}.class`);
  const isProduct = (file: WorkFile): boolean => {
    const [{ path, bytes }, stem] = [file, stemOf(file.path)];
    if (path.endsWith(".class")) return java.some((it) => stemOf(it.path) === stem.split("$")[0]);
    // A jar lists its files in plain text. One that holds none of the work's classes is a library.
    if (/\.jar$/i.test(path)) return classFiles.some((name) => bytes.includes(name));
    if (languageOf(path) === "javascript") return typed.some((it) => stemOf(it.path) === stem);
    // Nothing builds a program that a Python or Node script starts.
    const call = `./${posix.basename(path)}`;
    return hasC && isBuildProduct(file) && !scripts.some((it) => textOf(it).includes(call));
  };
  return files.filter((file) => isAside(file.path) || !isProduct(file));
}
