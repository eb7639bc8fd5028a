import { spawn } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { expect, test } from "vitest";
import { ReplyReader } from "../../src/node/process/reply-reader.js";

test.runIf(availableParallelism() > 1)(
  "a poll and the event loop read one text, even if they split a character",
  async () => {
    const child = spawn("cat");
    let heard = "";
    const reader = new ReplyReader(child.stdout, (text) => (heard += text));
    const bytes = Buffer.from("N é\n");
    child.stdin.write(bytes.subarray(0, 3));
    // Nothing here yields to the event loop, so only a poll can have read this.
    for (const end = Date.now() + 60_000; heard === "" && Date.now() < end;) reader.poll();
    expect(heard).toBe("N ");
    child.stdin.end(bytes.subarray(3));
    await once(child, "close");
    reader.poll();
    expect(heard).toBe("N é\n");
  },
);
