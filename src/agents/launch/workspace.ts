/** A throwaway copy of someone's work, in the system's temporary folder. */
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../../base/errors.js";
import { quote } from "../../base/text.js";
import { onFile, systemCode } from "../../system/files/errors.js";
import { atExit } from "../../system/process/at-exit.js";
import type { Program, Wrapper } from "../../system/process/start.js";
import { confine, type Confinement } from "./confinement.js";
import { binaryKind, isScript, startOf } from "./recipe/file-kinds.js";
import type { Words } from "./recipe/languages.js";
import { sandboxWrapper } from "./sandbox.js";
import { findTool } from "./tools.js";
import type { WorkFile } from "./work/work.js";

export class Workspace {
  /** The folder of the copy. */
  readonly copy: string;
  /** Deletes the copy. That happens anyway when getaway ends. */
  readonly remove: () => void;
  private readonly sandbox: Wrapper | undefined;

  constructor(
    private readonly options: Confinement,
    /** Words of the work's commands, for the sandbox to show the tools that they name. */
    words: Iterable<string>,
    showPackage = false,
  ) {
    const root = onFile("write", tmpdir(), () => mkdtempSync(resolve(tmpdir(), "getaway-")));
    this.remove = atExit(() => removeFolder(root));
    const copy = join(root, "agent");
    mkdirSync(copy);
    this.copy = copy;
    const { sandbox, hidden = [] } = options;
    this.sandbox = sandbox ? sandboxWrapper({ root, copy, hidden, words, showPackage }) : undefined;
  }

  /** Links are made after every folder and file, so nothing can be written through one. */
  write(files: readonly WorkFile[]): void {
    const each = (list: readonly WorkFile[], act: (file: WorkFile, path: string) => void): void => {
      for (const file of list) asFaultOf(file, () => act(file, join(this.copy, file.path)));
    };
    const ofKind = (kind: string): WorkFile[] => files.filter((file) => file.kind === kind);
    each(files, ({ kind }, path) => {
      mkdirSync(kind === "folder" ? path : dirname(path), { recursive: true });
    });
    each(ofKind("file"), (file, path) => {
      const runs = file.executable || isScript(startOf(file)) || binaryKind(startOf(file));
      writeFileSync(path, file.bytes, { mode: runs ? 0o755 : 0o644 });
      if (file.modified) utimesSync(path, file.modified, file.modified);
    });
    each(ofKind("link"), ({ bytes }, path) => symlinkSync(bytes, path));
  }

  /** A command that starts in a folder of the copy. */
  program([name, ...args]: Words, folder: string, memoryLimit: number | undefined): Program {
    const isDirect = !this.sandbox && this.options.wrap === undefined && !name.includes("/");
    const file = (isDirect ? findTool(name)?.program : undefined) ?? name;
    const program = { file, args, cwd: join(this.copy, folder) };
    return confine(program, { ...this.options, memoryLimit }, this.sandbox);
  }
}

/** A name that cannot be written is the work's fault. A full disk is not. */
function asFaultOf({ path, kind }: WorkFile, write: () => void): void {
  try {
    write();
  } catch (error) {
    const code = systemCode(error);
    if (code === "ENOSPC" || code === "EDQUOT") throw error;
    const isThrough = kind === "link" && code === "EEXIST";
    const why = isThrough ? "it is a link, and files would go outside through it" : code;
    throw new InputError("archive", `${quote(path, 200)} cannot be unpacked: ${why}`);
  }
}

function removeFolder(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // The agent locked its folders, or nested them past the longest path.
    spawnSync("chmod", ["-R", "u+rwx", path]);
    spawnSync("rm", ["-rf", path]);
  }
}
