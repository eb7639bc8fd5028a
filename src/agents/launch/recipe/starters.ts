/** Recognises the files that `new-agent` gives a student to start from. */
import { readdirSync } from "node:fs";
import { packageFiles } from "../../../system/files/folders.js";
import { packagePath } from "../../../system/package.js";
import type { WorkFile } from "../work/work.js";
import { languageOf, textOf } from "./file-kinds.js";

const COMMENT = {
  python: /#.*|"""[^]*?"""/g,
  other: /\/\/.*|\/\*[^]*?\*\//g,
};

let starterFiles: [path: string, text: string][] | undefined;

function starters(): [path: string, text: string][] {
  return (starterFiles ??= readdirSync(packagePath("templates/agents")).flatMap((language) =>
    Object.entries(packageFiles(`templates/agents/${language}`)),
  ));
}

export function isStartersRunFile(file: WorkFile): boolean {
  return starters().some(([path, text]) => path === "run" && text === textOf(file));
}

/** Whether all the source among some files is a starter's, but for its names, numbers, strings and comments. */
export function hasStarterCode(files: readonly WorkFile[]): boolean {
  const shapes = starters().map(([path, text]) => shapeOf(path, text));
  // A starter's own run file puts what it compiles in `build`.
  const own = files.filter(({ path }) => languageOf(path) && !/(^|\/)build\//.test(path));
  return own.length > 0 && own.every((file) => shapes.includes(shapeOf(file.path, textOf(file))));
}

/** Code without its comments and layout, in which every name, number and string is the same. */
function shapeOf(path: string, text: string): string {
  return text
    .replace(COMMENT[languageOf(path) === "python" ? "python" : "other"], "")
    .replace(/"[^"\n]*"|'[^'\n]*'|[\p{L}\p{N}_]+/gu, "x")
    .replace(/\s/g, "");
}
