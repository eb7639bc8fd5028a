import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { lock } from "proper-lockfile";
import { InputError } from "../../base/errors.js";
import { onFile, sourceName, systemCode } from "./errors.js";

/** The lock of a run that was killed is void after this long, so a run waits a little longer for one. */
const STALE_MILLISECONDS = 5000;
const RETRIES = { retries: 28, factor: 1, minTimeout: 250 };

/** Holds a file until getaway ends. Throws `InputError` if another process keeps holding it. */
export async function lockFile(path: string): Promise<void> {
  const real = existsSync(path) ? realpathSync(path) : path;
  const lockfilePath = join(dirname(real), `.${basename(real)}.lock`);
  const options = { lockfilePath, realpath: false, stale: STALE_MILLISECONDS, retries: RETRIES };
  await lock(real, options).catch((error: unknown) =>
    onFile("write", path, () => {
      if (systemCode(error) !== "ELOCKED") throw error;
      const advice = "wait for it, or name another file";
      throw new InputError("locked", `${sourceName(path)} is in use by another run: ${advice}`);
    }),
  );
}
