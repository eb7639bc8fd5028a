"""The Node processes that play the agent's own code, and so make the training data."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).parents[2]
BUILD = ROOT / "build"
COUNT = 2


class Workers:
    def __init__(self, folder: Path) -> None:
        # With no input, the script is only bundled.
        bundle = ["npm", "run", "--silent", "script", "--", "scripts/training/worker.ts"]
        headers = Path(shutil.which("node") or "node").resolve().parents[1] / "include/node"
        flags = ["-O3", "-march=native", "-shared", "-fPIC", f"-I{headers}"]
        BUILD.mkdir(exist_ok=True)
        addon = ["cc", *flags, "scripts/training/forward.c", "-o", "build/forward.node"]
        for command in (addon, bundle):
            subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, check=True)
        self.outs = [f"{folder}/{index}-" for index in range(COUNT)]
        self.processes = [
            subprocess.Popen(
                ["node", "--min-semi-space-size=16", "build/run/scripts-training-worker.js"],
                cwd=ROOT,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
            for _ in self.outs
        ]

    def start(self, seed: int, count: int, **networks: object) -> int:
        """Gives each worker `count` to do, and as many seeds. Returns the first seed left."""
        for process, out in zip(self.processes, self.outs, strict=True):
            request = {**networks, "seed": seed, "count": count, "out": out}
            print(json.dumps(request), file=process.stdin, flush=True)
            seed += count
        return seed

    def finish(self, **widths: int) -> list[NDArray[np.float32]]:
        """Waits for the work, and gives the named tables, which have these numbers of columns."""
        for process in self.processes:
            if not (process.stdout and process.stdout.readline()):
                raise SystemExit("a worker failed")
        return [
            np.concatenate([np.fromfile(out + name, np.float32) for out in self.outs]).reshape(
                -1, width
            )
            for name, width in widths.items()
        ]
