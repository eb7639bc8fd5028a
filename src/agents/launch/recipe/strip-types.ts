/**
 * `strip-types ENDING FILE` writes FILE + ENDING as JavaScript, and likewise each file that it
 * imports. Types are not checked. It is a program of its own so that it can run in the sandbox.
 */
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { transform, type Transform } from "sucrase";
import { messageOf } from "../../../base/errors.js";

const RELATIVE_IMPORT = /(\b(?:from|import|require)\s*\(?\s*["'])(\.\.?(?:\/[^"'\n]*)?)(?=["'])/g;

const [ending, entry] = process.argv.slice(2);
const transforms: Transform[] = ending === ".cjs" ? ["typescript", "imports"] : ["typescript"];
const files = new Set([join(entry)]);

/** Points an import of a TypeScript file at what is made from it, and queues that file. */
function redirect(importer: string, name: string): string {
  const beside = (each: string): string => join(dirname(importer), each);
  const source = [name.replace(/\.([cm]?)js$/, ".$1ts"), `${name}.ts`, `${name}/index.ts`].find(
    (each) =>
      /\.[cm]?ts$/.test(each) && statSync(beside(each), { throwIfNoEntry: false })?.isFile(),
  );
  if (source === undefined) return name;
  files.add(beside(source));
  return source + ending;
}

for (const file of files) {
  try {
    const { code } = transform(readFileSync(file, "utf8"), {
      transforms,
      disableESTransforms: true,
    });
    const linked = code.replace(
      RELATIVE_IMPORT,
      (_, lead: string, name: string) => lead + redirect(file, name),
    );
    writeFileSync(file + ending, linked);
  } catch (error) {
    console.error(`${file}: error: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}
