/** Runs programs under bubblewrap, where they see the system, their tools and their own copy alone. */
import { spawnSync } from "node:child_process";
import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join, relative } from "node:path";
import { InputError } from "../../base/errors.js";
import { packagePath } from "../../system/package.js";
import { onPath } from "../agent-lookup.js";
import type { Wrapper } from "../../system/process/start.js";
import { findTool, type Tool, toolAt } from "./tools.js";
import { SYSTEM_PATH, systemView, View } from "./view.js";
import { isWithin } from "./work/tree.js";

/** Where the copy, and the scripts that start the tools, appear inside. */
const COPY = "/agent";
const TOOLS = "/added/bin";
/** Where this package appears, for a bundled agent alone. */
export const PACKAGE_INSIDE = "/added/getaway";

/** Tools that a build or a program may start without naming them. */
const USUAL_TOOLS = ["python3", "node", "java", "javac", "cc", "c++", "gcc", "g++", "make"];
/** The variables that tell tools where libraries lie. No other is passed on. */
const LIBRARY_PATHS = ["PYTHONPATH", "NODE_PATH", "CPATH", "LIBRARY_PATH", "LD_LIBRARY_PATH"];

const CURES = {
  install: "Install bubblewrap: sudo apt install bubblewrap, or sudo dnf install bubblewrap.",
  allow: `On Ubuntu 24.04, AppArmor blocks bubblewrap until its profile bwrap-userns-restrict is loaded:
  sudo apt install apparmor-profiles
  sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
  sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict
Elsewhere, allow unprivileged user namespaces. A container allows them if it is started with --privileged.`,
  move: "On macOS or Windows, use a Linux virtual machine, or WSL 2, with bubblewrap installed.",
  without: "With --no-sandbox, agents run with your rights, and can read and change your files.",
};

export interface SandboxPlan {
  /** An empty folder for the sandbox's own files. */
  readonly root: string;
  /** The copy. It and a `/tmp` of its own are all that can be written. */
  readonly copy: string;
  /** Paths to hide wherever they lie. */
  readonly hidden: readonly string[];
  /** Words of the work's commands. Those that name a program on `PATH` name it inside too. */
  readonly words: Iterable<string>;
  readonly showPackage?: boolean;
}

let checked: string | undefined;

/** The path of `bwrap`, once it has been seen to work. */
export function checkSandbox(): string {
  if (checked !== undefined) return checked;
  const refuse = (why: string, cure: string): never => {
    throw new InputError("sandbox", `the sandbox cannot start: ${why}\n${cure}\n${CURES.without}`);
  };
  if (process.platform !== "linux") refuse("it needs Linux", CURES.move);
  const bwrap =
    onPath("bwrap") ?? refuse("bwrap is not on PATH", `${CURES.install}\n${CURES.allow}`);
  const args = [...isolation(), "--", "/bin/sh", "-c", "echo ready"];
  const { stdout, stderr, error } = spawnSync(bwrap, args, { encoding: "utf8", timeout: 30_000 });
  if (stdout !== "ready\n") {
    refuse(error?.message ?? (stderr.trim() || "bwrap ran nothing"), CURES.allow);
  }
  return (checked = bwrap);
}

export function sandboxWrapper({ root, copy, hidden, words, showPackage }: SandboxPlan): Wrapper {
  const view = new View(hidden);
  const [temporary, scripts] = [join(root, "tmp"), join(root, "bin")];
  for (const folder of [temporary, scripts]) mkdirSync(folder);
  const tools = toolsAmong([...USUAL_TOOLS, ...words], view);
  if (showPackage) tools.set("node", toolAt(process.execPath));
  for (const [name, { program }] of tools) {
    if (view.has(program) && basename(program) === name && isFirstInSystem(program)) continue;
    // A link would not do: a virtual environment's Python finds its libraries by the path it is started with.
    const script = `#!/bin/sh\nexec '${program.replaceAll("'", "'\\''")}' "$@"\n`;
    writeFileSync(join(scripts, name), script, { mode: 0o755 });
  }
  const libraries = LIBRARY_PATHS.map((name) => ({ name, folders: foldersIn(name, view) }));
  // Python looks for what `pip install --user` installed in the home folder, which is another one inside.
  const userBase = process.env.PYTHONUSERBASE ?? join(homedir(), ".local");
  const hasUserLibraries = tools.get("python3")?.folders.includes(join(userBase, "lib"));
  const shown = showPackage ? ["dist/bin", "package.json"] : [];
  const options = [
    // The environment is dropped before bwrap starts, as its own can be read from inside.
    ...["-i", `PATH=${[TOOLS, ...SYSTEM_PATH].join(delimiter)}`, "HOME=/tmp", "LANG=C.UTF-8"],
    ...(hasUserLibraries ? [`PYTHONUSERBASE=${userBase}`] : []),
    ...libraries
      .filter(({ folders }) => folders.length > 0)
      .map(({ name, folders }) => `${name}=${folders.join(delimiter)}`),
    checkSandbox(),
    ...isolation(),
    ...["--bind", copy, COPY, "--bind", temporary, "/tmp", "--bind", temporary, "/dev/shm"],
    ...view.options(
      [...tools.values()],
      libraries.flatMap(({ folders }) => folders),
    ),
    ...["--ro-bind", scripts, TOOLS],
    ...shown.flatMap((path) => ["--ro-bind", packagePath(path), join(PACKAGE_INSIDE, path)]),
    ...["--remount-ro", "/dev", "--remount-ro", "/"],
  ];
  return ({ file, args, cwd = copy }) => ({
    file: "/usr/bin/env",
    args: [...options, "--chdir", join(COPY, relative(copy, cwd)), "--", file, ...args],
    cwd,
  });
}

/** Our own commands are no tools, nor is a file in the class or the current folder, should that be on `PATH`. */
function toolsAmong(words: readonly string[], view: View): Map<string, Tool> {
  const isAllowed = ({ program }: Tool): boolean =>
    !isWithin(realpathSync(program), packagePath("dist")) &&
    (view.has(program) || view.admits(dirname(program)));
  return new Map(
    words.flatMap((word) => {
      const tool = /^\w[\w.+-]*$/.test(word) ? findTool(word) : undefined;
      return tool && isAllowed(tool) ? [[word, tool] as const] : [];
    }),
  );
}

function isFirstInSystem(program: string): boolean {
  return onPath(basename(program), SYSTEM_PATH) === program;
}

function foldersIn(variable: string, view: View): string[] {
  const folders = process.env[variable]?.split(delimiter) ?? [];
  return folders
    .filter((folder) => isAbsolute(folder) && view.admits(folder))
    .map((folder) => realpathSync(folder));
}

/**
 * New namespaces of every kind, over a read-only system. In its own process namespace the agent
 * cannot see our command line, and all that it started is killed with it.
 */
function isolation(): string[] {
  return [
    ...["--unshare-all", "--die-with-parent", "--cap-drop", "ALL"],
    ...systemView(),
    ...["--proc", "/proc", "--dev", "/dev"],
  ];
}
