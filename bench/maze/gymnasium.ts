import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../src/system/package.js";

/** Runs `gymnasium_steps.py` with the Python that `.ci/python` sets up, or else with `python3`. */
export function benchGymnasium(): void {
  const own = join(process.env.GETAWAY_PYTHON ?? packagePath("build/python"), "bin/python");
  const python = existsSync(own) ? own : "python3";
  if (spawnSync(python, ["-c", "import gymnasium"]).status !== 0) {
    console.log("Skipped: this needs Python with Gymnasium, which .ci/python installs.");
    return;
  }
  const { status } = spawnSync(python, ["-B", packagePath("bench/maze/gymnasium_steps.py")], {
    env: { ...process.env, PYTHONPATH: packagePath("python") },
    stdio: "inherit",
  });
  if (status !== 0) process.exitCode = 1;
}
