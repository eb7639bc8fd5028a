/** Runs programs under bubblewrap, where they see the system's programs and their own copy alone. */
import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, join, relative } from "node:path";
import { InputError } from "../../base/errors.js";
import { packagePath } from "../package.js";
import { isExecutable, onPath } from "../process/agent-lookup.js";
import type { Wrapper } from "../process/start.js";
import { isWithin } from "./work/tree.js";

/** Where the copy, and the programs that we add, appear inside. */
const COPY = "/agent";
const ADDED = "/added";
/** Where this package appears, for a bundled agent alone. */
export const PACKAGE_INSIDE = `${ADDED}/getaway`;

const SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"];
/** What compilers and runtimes need from `/etc`. */
const SETTINGS = /^(alternatives|ld\.so\..*|java.*|python.*|localtime)$/;
const SEARCH_PATH = ["/usr/local/bin", "/usr/bin", "/bin"];
const GLOBAL_INSTALLS = ["/usr/lib", "/usr/local/lib", "/usr/share"].map(
  (folder) => `${folder}/node_modules/getaway`,
);

export interface SandboxFolders {
  /** The copy, and an empty folder to serve as `/tmp`. They are all that can be written. */
  readonly copy: string;
  readonly temporary: string;
  /** Paths to hide even if they lie among the system's files. */
  readonly hidden: readonly string[];
  readonly showPackage?: boolean;
}

export function isSystemFile(path: string): boolean {
  return existsSync(path) && SYSTEM.some((folder) => isWithin(realpathSync(path), folder));
}

/** Whether a program, named alone or by an absolute path, can be started in the sandbox. */
export function sandboxHas(name: string): boolean {
  if (name === "node") return true;
  if (name === "python") return sandboxHas("python3");
  const paths = name.includes("/") ? [name] : SEARCH_PATH.map((folder) => join(folder, name));
  const isVisible = (path: string): boolean => SYSTEM.some((folder) => isWithin(path, folder));
  return paths.some((path) => isVisible(path) && isExecutable(path) && isSystemFile(path));
}

let checked: string | undefined;

/** The path of `bwrap`, once it has been seen to work. */
export function checkSandbox(): string {
  if (checked !== undefined) return checked;
  const refuse = (why: string): never => {
    const advice = "install bubblewrap and allow user namespaces, or isolate agents with --wrap";
    throw new InputError("sandbox", `--sandbox cannot start: ${why}\nOn Linux, ${advice}.`);
  };
  const bwrap = onPath("bwrap") ?? refuse("bwrap is not on PATH");
  const args = [...isolation(), "--", "/bin/sh", "-c", "echo ready"];
  const { stdout, stderr, error } = spawnSync(bwrap, args, { encoding: "utf8", timeout: 30_000 });
  if (stdout !== "ready\n") refuse(error?.message ?? (stderr.trim() || "bwrap ran nothing"));
  return (checked = bwrap);
}

export function sandboxWrapper({ copy, temporary, hidden, showPackage }: SandboxFolders): Wrapper {
  const python = SEARCH_PATH.map((folder) => join(folder, "python3")).find(isExecutable);
  const shown = showPackage ? ["dist/bin", "package.json"] : [];
  const options = [
    // The environment is dropped before bwrap starts, as its own can be read from inside.
    ...[
      "-i",
      `PATH=${[`${ADDED}/bin`, ...SEARCH_PATH].join(delimiter)}`,
      "HOME=/tmp",
      "LANG=C.UTF-8",
    ],
    checkSandbox(),
    ...isolation(),
    ...[homedir(), tmpdir(), process.cwd(), packagePath("."), ...GLOBAL_INSTALLS, ...hidden]
      .filter(isSystemFile)
      .map((path) => realpathSync(path))
      .filter((path) => ![...SEARCH_PATH, "/usr/lib"].some((needed) => isWithin(needed, path)))
      .filter(
        (path, at, all) =>
          !all.some((other, index) => (other === path ? index < at : isWithin(path, other))),
      )
      .flatMap(cover),
    ...["--ro-bind", process.execPath, `${ADDED}/bin/node`],
    ...(python ? ["--symlink", python, `${ADDED}/bin/python`] : []),
    ...shown.flatMap((path) => ["--ro-bind", packagePath(path), join(PACKAGE_INSIDE, path)]),
    ...["--bind", copy, COPY, "--bind", temporary, "/tmp", "--bind", temporary, "/dev/shm"],
    ...["--remount-ro", "/dev", "--remount-ro", "/"],
  ];
  return ({ file, args, cwd = copy }) => ({
    file: "/usr/bin/env",
    args: [...options, "--chdir", join(COPY, relative(copy, cwd)), "--", file, ...args],
    cwd,
  });
}

/**
 * New namespaces of every kind, over a read-only system. In its own process namespace the agent
 * cannot see our command line, and all that it started is killed with it.
 */
function isolation(): string[] {
  const settings = readdirSync("/etc").filter((name) => SETTINGS.test(name));
  return [
    ...["--unshare-all", "--die-with-parent", "--cap-drop", "ALL"],
    ...SYSTEM.filter((path) => existsSync(path)).flatMap((path) =>
      lstatSync(path).isSymbolicLink()
        ? ["--symlink", readlinkSync(path), path]
        : ["--ro-bind", path, path],
    ),
    ...settings.flatMap((name) => ["--ro-bind-try", `/etc/${name}`, `/etc/${name}`]),
    ...["--proc", "/proc", "--dev", "/dev"],
  ];
}

function cover(path: string): string[] {
  return statSync(path).isDirectory()
    ? ["--tmpfs", path, "--remount-ro", path]
    : ["--ro-bind", "/dev/null", path];
}
