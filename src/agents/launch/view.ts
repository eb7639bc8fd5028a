/** What of this machine's files a sandbox shows, as options of bubblewrap. */
import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { packagePath } from "../../system/package.js";
import type { Tool } from "./tools.js";
import { isWithin } from "./work/tree.js";

const SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"];
const HOMEBREW = "/home/linuxbrew/.linuxbrew";
/** Package managers whose programs load libraries from all over their store. */
const STORES = [
  "/nix/store",
  ...["bin", "lib", "include", "opt", "Cellar"].map((part) => `${HOMEBREW}/${part}`),
];
/** What compilers and runtimes need from `/etc`. */
const SETTINGS = /^(alternatives|ld\.so\..*|java.*|python.*|localtime)$/;
export const SYSTEM_PATH = ["/usr/local/bin", "/usr/bin", "/bin"];
const SYSTEM_LIBRARIES = ["/usr/lib", "/usr/local/lib", "/usr/share", `${HOMEBREW}/lib`];

export function isSystemFile(path: string): boolean {
  return (
    existsSync(path) &&
    [...SYSTEM, ...STORES].some((folder) => isWithin(realpathSync(path), folder))
  );
}

/** The system's programs and libraries, read-only. */
export function systemView(): string[] {
  const settings = readdirSync("/etc").filter((name) => SETTINGS.test(name));
  return [
    ...SYSTEM.filter((path) => existsSync(path)).flatMap((path) =>
      lstatSync(path).isSymbolicLink()
        ? ["--symlink", readlinkSync(path), path]
        : ["--ro-bind", path, path],
    ),
    ...[...STORES, ...settings.map((name) => `/etc/${name}`)].flatMap(show),
  ];
}

/** Adds tools and libraries to the system, and takes away the user's own files. */
export class View {
  /** The real paths of what no agent may see. */
  private readonly secrets: readonly string[];
  /** Those of them that lie among the system's files. */
  private readonly covered: readonly string[];

  constructor(hidden: readonly string[]) {
    const own = [homedir(), tmpdir(), process.cwd(), packagePath("."), ...hidden];
    this.secrets = [...own, ...SYSTEM_LIBRARIES.map(installedPackage)]
      .filter((path) => existsSync(path))
      .map((path) => realpathSync(path));
    const isNeeded = (path: string): boolean =>
      [...SYSTEM_PATH, ...SYSTEM_LIBRARIES].some((needed) => isWithin(needed, path));
    this.covered = outermost(this.secrets.filter((path) => isSystemFile(path) && !isNeeded(path)));
  }

  /** Whether a folder is a place for programs or libraries, rather than one that holds a secret. */
  admits(folder: string): boolean {
    if (!existsSync(folder)) return false;
    return !this.secrets.some((secret) => isWithin(secret, realpathSync(folder)));
  }

  /** Whether the system alone shows a path. */
  has(path: string): boolean {
    const isIn = (folder: string): boolean => isWithin(path, folder);
    return [...SYSTEM, ...STORES, "/etc/alternatives"].some(isIn) && !this.covered.some(isIn);
  }

  /** Everything appears at its own path, since installations name their files by it. */
  options(tools: readonly Tool[], libraries: readonly string[]): string[] {
    const needed = [...tools.flatMap(({ folders }) => folders), ...libraries];
    const hops = tools.flatMap(({ program }) => linksFrom(program));
    const [links, files] = [hops.filter(isLink), hops.filter((path) => !isLink(path))];
    const all = outermost([...needed, ...files, ...links].filter((path) => !this.has(path)));
    const lone = all.filter((path) => links.includes(path));
    const shown = all.filter((path) => !links.includes(path) && existsSync(path));
    // The agent may write to its `/tmp`, and must not be able to redirect a mount there by a link.
    const inTmp = all.flatMap((path) => /^\/tmp\/[^/]+(?=\/)/.exec(path) ?? []);
    const bases = [...new Set(inTmp), ...this.covered];
    const secrets = shown.flatMap((folder) => this.secretsIn(folder));
    return [
      ...bases.flatMap(cover),
      ...shown.flatMap(show),
      ...lone.flatMap((path) => ["--symlink", realpathSync(path), path]),
      ...secrets.flatMap(cover),
      ...[...bases, ...secrets].filter(isFolder).flatMap((path) => ["--remount-ro", path]),
    ];
  }

  private secretsIn(folder: string): string[] {
    const real = realpathSync(folder);
    const installed = [installedPackage(real)].filter((path) => existsSync(path) && !isLink(path));
    const inside = [...this.secrets, ...installed].filter((path) => isWithin(path, real));
    return outermost(inside).map((path) => join(folder, relative(real, path)));
  }
}

/** Where `npm install --global` puts this package, and with it the bundled agents. */
function installedPackage(libraries: string): string {
  return join(libraries, "node_modules/getaway");
}

/** A path, each link that it leads through, and the real file. */
function linksFrom(path: string): string[] {
  if (!isLink(path)) return [path, realpathSync(path)];
  return [path, ...linksFrom(resolve(realpathSync(dirname(path)), readlinkSync(path)))];
}

function outermost(paths: readonly string[]): string[] {
  const all = [...new Set(paths)];
  return all.filter((path) => !all.some((other) => other !== path && isWithin(path, other)));
}

function isLink(path: string): boolean {
  return lstatSync(path).isSymbolicLink();
}

function isFolder(path: string): boolean {
  return statSync(path).isDirectory();
}

function show(path: string): string[] {
  return ["--ro-bind-try", path, path];
}

function cover(path: string): string[] {
  return isFolder(path) ? ["--tmpfs", path] : ["--ro-bind", "/dev/null", path];
}
