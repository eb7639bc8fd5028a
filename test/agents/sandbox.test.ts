import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { launchAgent } from "../../src/agents/launch/launch.js";
import { ProcessChannel } from "../../src/agents/process-channel.js";
import { EVENTUALLY, NORTH, start, testWith } from "../support/agents.js";
import { binPath, getaway, scratch } from "../support/cli.js";

/** What a shell command prints when an agent runs it, without the sandbox and then with it. */
async function bothWays(command, prepare = undefined) {
  const said = [];
  for (const sandbox of [false, true]) {
    const folder = scratch({ run: `#!/bin/sh\nread -r sight\necho "N$(${command})"\n` });
    prepare?.(folder);
    const agent = await launchAgent([folder], { sandbox });
    const channel = new ProcessChannel(agent, { startTime: 60, moveTime: 60 });
    said.push((await channel.ask("WWW1E")).slice(1));
    await channel.close();
  }
  return said;
}

testWith("bwrap", "a sandboxed agent cannot read a classmate's file, even by a link", async () => {
  const file = join(scratch({ "classmate/agent.py": "secret" }), "classmate/agent.py");
  expect(await bothWays(`cat ${file}`)).toEqual(["secret", ""]);
  const link = (folder) => symlinkSync(file, join(folder, "link"));
  expect(await bothWays("cat link", link)).toEqual(["secret", ""]);
});

testWith("bwrap", "nor see our agents, our process or our environment", async () => {
  expect(await bothWays(`test -e ${binPath("escape2")} && echo seen`)).toEqual(["seen", ""]);
  expect(await bothWays(`test -e /proc/${process.pid} && echo seen`)).toEqual(["seen", ""]);
  const search = "grep -aqs VITEST= /proc/self/environ /proc/$PPID/environ && echo seen";
  expect(await bothWays(search)).toEqual(["seen", ""]);
});

testWith("bwrap", "nor change the original, in its build or in its run", async () => {
  const cwd = scratch({ original: "" });
  const write = (word) => `echo ${word} >>${cwd}/original`;
  const folder = scratch({
    "a.sh": NORTH.sh,
    Makefile: `a: a.sh\n\t-${write("build")}\n\tcp a.sh a; chmod +x a\n`,
  });
  for (const sandbox of [false, true]) await launchAgent([folder], { sandbox });
  expect(await bothWays(`${write("run")}; echo copy >own; cat own`)).toEqual(["copy", "copy"]);
  expect(readFileSync(join(cwd, "original"), "utf8")).toBe("build\nrun\n");
});

testWith("bwrap", "nor reach a server", async () => {
  const server = createServer((socket) => socket.end("reached")).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const connect = `net.connect(${server.address().port}, "127.0.0.1")`;
  const script = `${connect}.on("error", () => console.log("refused")).pipe(process.stdout)`;
  expect(await bothWays(`node -e '${script}'`)).toEqual(["reached", "refused"]);
});

for (const ending of ["ends", "is killed"]) {
  testWith("bwrap", `nor outlive a run that ${ending}`, async () => {
    const sleep = `sleep 60.${process.pid}`;
    const isThere = () =>
      spawnSync("ps", ["-eo", "args"], { encoding: "utf8" }).stdout.split("\n").includes(sleep);
    const cwd = scratch({
      "a/run": NORTH.sh.replace("\n", `\nsetsid ${sleep} >/dev/null 2>&1 &\n`),
    });
    const session = start("maze2", ["--sandbox", "a"], {
      cwd,
      env: { ...process.env, TMPDIR: cwd },
    });
    session.child.stdin.write("m 5 5 0 2 1\n");
    await expect.poll(isThere, EVENTUALLY).toBe(true);
    if (ending === "ends") session.child.stdin.end();
    else session.child.kill("SIGKILL");
    await expect.poll(isThere, { timeout: 20_000 }).toBe(false);
  });
}

testWith("bwrap", "a command, an executable and a bundled agent all play in the sandbox", () => {
  const cwd = scratch({
    "my/a.js": `require("fs").writeFileSync("log", "");${NORTH.js}`,
    north: NORTH.sh,
  });
  const judge = (...words) =>
    getaway(["judge", "--mazes", "2", "--json", ...words], { cwd }).stdout;
  const north = judge("--", "north");
  expect(judge("--sandbox", "--", "north")).toBe(north);
  expect(judge("--sandbox", "--", "node", "my/a.js")).toBe(north);
  expect(judge("--sandbox", "--", "sample_escape2")).toBe(judge("--", "sample_escape2"));
  expect(spawnSync("find", [".", "-name", "log"], { cwd, encoding: "utf8" }).stdout).toBe("");
});

/** The first reply of a sandboxed agent that prints what a shell command does, for a user with this home and these folders on `PATH`. */
function saidWith(home, folders, command) {
  const cwd = scratch({ "a/run": `#!/bin/sh\nread -r line\necho "?$(${command})"\n` });
  const PATH = [...folders.map((folder) => join(home, folder)), process.env.PATH].join(":");
  const args = ["play", "--sandbox", "--json", "--maze", "5 5 0 2 1", "--", "a"];
  const { stdout } = getaway(args, { cwd, env: { HOME: home, PATH } });
  return /"\?(.*?)"/.exec(JSON.parse(stdout).fault)[1];
}

testWith(
  "bwrap",
  "Python is that of a shim on PATH, with its libraries and no more of the home",
  () => {
    const home = scratch({
      "course/marks.csv": "secret",
      "shims/python3": '#!/bin/sh\nexec "$HOME/course/bin/python3" "$@"\n',
    });
    execFileSync("python3", ["-m", "venv", "--without-pip", join(home, "course")]);
    const ask = ["-c", "import site; print(site.getsitepackages()[0], end='')"];
    writeFileSync(
      `${execFileSync(join(home, "course/bin/python3"), ask)}/taught.py`,
      "print('library')",
    );
    const command = `python3 -m taught; cat ${home}/course/marks.csv; touch ${home}/course/lib/x && echo written`;
    for (const folder of ["shims", "course/bin"])
      expect(saidWith(home, [folder], command)).toBe("library");
  },
);

testWith("bwrap", "so are Node and other tools, but not our agents or a tool's neighbours", () => {
  const home = scratch({
    "nvm/bin/.keep": "",
    "nvm/lib/node_modules/getaway/package.json": "ours",
    "bin/tool": "#!/bin/sh\nprintf tool,\n",
    "bin/notes.txt": "secret",
    "bin/xenv": '#!/bin/sh\necho "$HOME/.xenv/9/bin/$2"\n',
    ".xenv/shims/managed": "#!/bin/sh\nexit 1\n",
    ".xenv/9/bin/managed": "#!/bin/sh\nprintf managed,\n",
    ".local/bin/other": "#!/bin/sh\nprintf other,\n",
    ".local/share/key": "secret",
  });
  copyFileSync(process.execPath, join(home, "nvm/bin/node"));
  symlinkSync(binPath("escape2"), join(home, "bin/escape2"));
  const files = [
    "bin/notes.txt",
    "bin/escape2",
    ".local/share/key",
    "nvm/lib/node_modules/getaway/package.json",
  ];
  const command = `tool; other; managed; node -p "process.execPath.slice(-12)"; cd ${home}; cat ${files.join(" ")}`;
  expect(saidWith(home, ["nvm/bin", "bin", ".local/bin", ".xenv/shims"], command)).toBe(
    "tool,other,managed,nvm/bin/node",
  );
});

test.each([
  [{}, "bwrap is not on PATH\nInstall bubblewrap"],
  [{ bwrap: "#!/bin/sh\necho no namespaces >&2; exit 1\n" }, "no namespaces"],
])("a sandbox that cannot start is an error, even for a bundled agent (%#)", (files, cause) => {
  const env = { PATH: scratch(files) };
  expect(getaway(["judge", "--sandbox", "--", "escape2"], { env })).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(`${cause}[^]*profile bwrap-userns-restrict[^]*--no-sandbox`),
  });
});
