import fc from "fast-check";
import { expect, test } from "vitest";
import { Conversation } from "../../../src/maze/referee/conversation.js";

const silent = () => new Conversation({ write: () => undefined, hangUp: () => undefined });

test("a reply is its first 80 characters, however it is cut into pieces", async () => {
  const text = fc.string({
    unit: fc.constantFrom("a", " ", "é", "🙂"),
    maxLength: 200,
    size: "max",
  });
  await fc.assert(
    fc.asyncProperty(text, fc.constantFrom("\n", "\r\n"), fc.nat(210), async (note, end, cut) => {
      const conversation = silent();
      const reply = conversation.ask("WWW1E");
      const characters = [...`N${note}${end}`];
      conversation.hear(characters.slice(0, cut).join(""));
      conversation.hear(characters.slice(cut).join(""));
      expect(await reply).toBe([...`N${note}`].slice(0, 80).join(""));
    }),
  );
});

test("only the first fault is reported", async () => {
  const conversation = silent();
  conversation.hear("N\n");
  conversation.fail("exited");
  await expect(conversation.ask("WWW1E")).rejects.toThrow("more than one reply");
});

test("a byte order mark is neither part of a reply nor early output", async () => {
  const conversation = silent();
  conversation.hear("\uFEFF");
  conversation.refuseEarlyOutput();
  const reply = conversation.ask("WWW1E");
  conversation.hear("2EW\n");
  expect(await reply).toBe("2EW");
});
