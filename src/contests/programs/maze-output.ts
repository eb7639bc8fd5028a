/** The interactive validator. The contest system joins its streams to the submission's, and times it. */
import { judgeContestCase } from "../../maze/judging/contest.js";
import { parseContestCase } from "../../maze/formats/contest-case.js";
import { Conversation } from "../../maze/referee/conversation.js";
import { validateOutput } from "../validator.js";

validateOutput((input) => {
  const contestCase = parseContestCase(input);
  const conversation = new Conversation({
    write: (text) => process.stdout.write(text),
    hangUp: () => process.stdin.destroy(),
  });
  process.stdout.on("error", () => conversation.fail("closed its input, or exited"));
  process.stdin
    .setEncoding("utf8")
    .on("data", (text: string) => conversation.hear(text))
    .on("end", () => conversation.fail("closed its output, or exited"));
  return judgeContestCase(contestCase, {
    tell: (line) => conversation.tell(line),
    ask: (sight) => conversation.ask(sight),
    reset: () => undefined,
    close: () => Promise.resolve(undefined),
  });
});
