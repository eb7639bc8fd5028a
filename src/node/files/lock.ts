/**
 * Lets one process at a time write a file. Each that wants it first leaves a claim beside it, and
 * then looks for the claims of others: of any two, at least one sees the other. Since a claim names
 * its process, that of a killed one is known to be void, and nobody has to wait for it to expire.
 */
import {
  existsSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../base/errors.js";
import { atExit } from "../process/at-exit.js";
import { onFile, sourceName, systemCode } from "./errors.js";
import { readStart } from "./read.js";

/** A process on another machine cannot be asked, so each renews its claim while it lives. */
const RENEW_MILLISECONDS = 5000;
const EXPIRY_MILLISECONDS = 30_000;
/** Two that see each other both step back, and try again after a random pause. */
const ATTEMPTS = 6;

/** Holds the file until getaway ends. Throws `InputError` if another process holds it. */
export function lockFile(path: string): void {
  const real = existsSync(path) ? realpathSync(path) : path;
  const [folder, prefix] = [dirname(real), `.${basename(real)}.lock-`];
  const own = join(folder, `${prefix}${process.pid}@${hostname()}`);
  const isRival = (name: string): boolean =>
    name.startsWith(prefix) && name !== basename(own) && stands(join(folder, name), prefix);
  // A write that fails on a full disk still leaves the file.
  atExit(() => void (existsSync(own) && rmSync(own)));
  for (let attempt = 1; ; attempt++) {
    const rival = onFile("write", path, () => {
      writeFileSync(own, startOf(process.pid) ?? "");
      return readdirSync(folder).find(isRival);
    });
    if (rival === undefined) break;
    rmSync(own);
    if (attempt === ATTEMPTS) {
      const holder = sourceName(rival.slice(prefix.length).replace("@", " on "));
      const message = `${sourceName(path)} is in use by another run (process ${holder})`;
      throw new InputError("locked", `${message}: wait for it, or name another file`);
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.random() * 30);
  }
  const renew = (): void => void (existsSync(own) && utimesSync(own, new Date(), new Date()));
  setInterval(renew, RENEW_MILLISECONDS).unref();
}

/** Whether a claim's process is still there. If not, the claim is deleted. */
function stands(claim: string, prefix: string): boolean {
  const [pid, host] = basename(claim).slice(prefix.length).split("@");
  const age = Date.now() - (statSync(claim, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  const [now, then] = [startOf(Number(pid)), readStart(claim)];
  const isSameProcess = now !== undefined && (then === "" || now === then);
  if (host === hostname() ? isSameProcess : age < EXPIRY_MILLISECONDS) return true;
  rmSync(claim, { force: true });
  return false;
}

/** When a process began, which tells it from a later one with its id. Empty if the system does not say. */
function startOf(pid: number): string | undefined {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (systemCode(error) !== "EPERM") return undefined;
  }
  const fields = readStart(`/proc/${pid}/stat`)
    .replace(/^.*\) /s, "")
    .split(" ");
  return fields[0] === "Z" ? undefined : (fields[19] ?? "");
}
