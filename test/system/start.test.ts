import { expect, test } from "vitest";
import { ProcessChannel } from "../../src/agents/process-channel.js";
import { runOnce } from "../../src/system/process/run-once.js";

const setting =
  (word) =>
  ({ file, args }) => ({ file: "env", args: [`WORD=${word}`, file, ...args] });
const program = { file: "sh", args: ["-c", 'read line; echo "$WORD"'] };

test("a solver runs inside its wrappers, the first innermost", async () => {
  const wrappers = [setting("inner"), setting("outer")];
  expect((await runOnce({ ...program, wrappers }, "\n", 60)).output).toBe("inner\n");
});

test("an agent is wrapped anew at every start", async () => {
  const replies = ["N", "S"];
  const wrappers = [(inner) => setting(replies.shift())(inner)];
  const channel = new ProcessChannel({ ...program, wrappers }, { startTime: 60, moveTime: 60 });
  expect(await channel.ask("sight")).toBe("N");
  channel.reset();
  expect(await channel.ask("sight")).toBe("S");
  await channel.close();
});
