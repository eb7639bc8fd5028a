/** CommonJS bundles that come with V8's bytecode, which spares compiling them at every start. */
import { existsSync, readFileSync } from "node:fs";
import { Script } from "node:vm";

type Wrapper = (module: { exports: unknown }, require: NodeJS.Require) => void;

/** Bytecode fits only the Node that made it. Any other finds no file, and compiles the source. */
export function bytecodePath(file: string): string {
  return `${file}.${process.version}-${process.platform}-${process.arch}.bytecode`;
}

export function compile(file: string, cachedData?: Buffer): Script {
  const source = `(function (module, require) {${readFileSync(file, "utf8")}\n})`;
  return new Script(source, { filename: file, cachedData });
}

/** The bundle's exports. It may require only Node's own modules. */
export function loadPrecompiled(file: string, load: NodeJS.Require): unknown {
  const bytecode = bytecodePath(file);
  const script = compile(file, existsSync(bytecode) ? readFileSync(bytecode) : undefined);
  const bundle = { exports: {} };
  (script.runInThisContext() as Wrapper)(bundle, load);
  return bundle.exports;
}
