import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { onTestFinished, test } from "vitest";
import { binPath } from "./cli.js";

/**
 * The text of an agent. `onSight` is a statement that runs for each sight line, with `line`, `move`
 * (within the maze), `maze` and `say` at hand. `first` runs before any input is read.
 */
export const agentScript = (onSight, first = "") => `#!${process.execPath}
const fs = require("fs");
const say = (text) => fs.writeSync(1, text + "\\n");
const pause = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
let move = 0, maze = 0;
const input = require("readline").createInterface({ input: process.stdin });
${first};
input.on("line", (line) => {
  if (line[0] === "-") move = 0, maze++;
  else if (!/^[mp]/.test(line)) { move++; ${onSight} }
});
`;

/** A bundled agent under a name that makes the referee run it like anyone else's. */
export const asSubprocess = (name, ...args) => [process.execPath, binPath(name), ...args];

/** A test that needs a program. Without it the test is skipped, except in CI, where it fails. */
export function testWith(program, name, body) {
  const missing = spawnSync(program, ["--version"]).error !== undefined;
  test(name, (context) => {
    if (missing && process.env.CI !== "true") {
      console.warn(`Skipped "${name}": ${program} is not installed.`);
      context.skip();
    }
    return body();
  });
}

/** Starts a program for a test that acts while it runs. */
export function launch(file, args, options = {}) {
  const child = spawn(file, args, options);
  onTestFinished(() => void child.kill());
  const running = { child, stdout: "", stderr: "", closed: once(child, "close") };
  child.stdout.on("data", (data) => (running.stdout += data));
  child.stderr.on("data", (data) => (running.stderr += data));
  return running;
}

export const start = (name, args, options = {}) =>
  launch(process.execPath, [binPath(name), ...args], options);

/** Starts a command on a pseudo-terminal. What is written to the child's input is typed. */
export function startOnTerminal(name, args, options = {}) {
  const relay = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";
  const env = { ...process.env, TERM: "xterm", NO_COLOR: "1" };
  return launch("python3", ["-c", relay, ...asSubprocess(name, ...args)], { env, ...options });
}

/** Options for `expect.poll`: patient, since no test measures speed. */
export const EVENTUALLY = { timeout: 60_000, interval: 20 };

/** A killed process counts as gone even while nobody has collected it. */
export function isRunning(pid) {
  const { stdout } = spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" });
  return /^\s*[^Z\s]/.test(stdout);
}

/** As `agentScript`, with `$line` and `$move`, but in the shell, which starts far sooner than Node. */
export const shellAgent = (onSight) => `#!/bin/sh
while read -r line; do
  case $line in -*) move=0 ;; [mp]*) ;; *) move=$((move + 1)); ${onSight} ;; esac
done
`;

/** One player, who always steps north, in each language. */
export const NORTH = {
  py: 'import sys\nfor line in sys.stdin:\n    if line[0] not in "-pm":\n        print("N", flush=True)\n',
  c: '#include <stdio.h>\nint main(void) { char s[999]; while (fgets(s, 999, stdin)) if (*s != 45 && *s != 112 && *s != 109) { puts("N"); fflush(stdout); } }\n',
  cpp: '#include <iostream>\n#include <string>\nint main() { for (std::string s; std::getline(std::cin, s);) if (s.find_first_of("-pm")) std::cout << "N" << std::endl; }\n',
  java: 'public class Escape2 { public static void main(String[] a) { var in = new java.util.Scanner(System.in); while (in.hasNextLine()) if ("-pm".indexOf(in.nextLine().charAt(0)) < 0) System.out.println("N"); } }\n',
  js: 'require("readline").createInterface({ input: process.stdin }).on("line", (s) => "-pm".includes(s[0]) || console.log("N"));\n',
  sh: "#!/bin/sh\nwhile read -r line; do case $line in [-pm]*) ;; *) echo N;; esac; done\n",
};
