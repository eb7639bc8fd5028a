import { LineSplitter } from "../../base/line-splitter.js";
import { quote } from "../../base/text.js";
import { parseReply, REPLY_LIMIT } from "../protocol/reply.js";
import { AgentFault } from "./channel.js";

/** A line that is still not over after this many characters is taken to be endless. */
const ENDLESS = 1 << 26;

export interface Wire {
  write(text: string): void;
  /** Called once, at the first fault. */
  hangUp(): void;
}

interface Question {
  resolve(reply: string): void;
  reject(fault: AgentFault): void;
}

/** Pairs each sight line with one line of an agent's output. The first fault is final. */
export class Conversation {
  /** The description of the fault, if it was an extra line of output. */
  surplus: string | undefined;
  private fault: AgentFault | undefined;
  private question: Question | undefined;
  private over = false;
  private unsent = "";
  /** A character of a reply can take two UTF-16 units. */
  private readonly lines = new LineSplitter(2 * REPLY_LIMIT);

  constructor(private readonly wire: Wire) {}

  get waiting(): boolean {
    return this.question !== undefined;
  }

  tell(line: string): void {
    // A sight line often follows at once, and one write is cheaper than three.
    if (this.unsent === "") queueMicrotask(() => this.send(""));
    this.unsent += `${line}\n`;
  }

  ask(sight: string): Promise<string> {
    if (this.fault) return Promise.reject(this.fault);
    this.send(`${sight}\n`);
    return new Promise((resolve, reject) => (this.question = { resolve, reject }));
  }

  /** Takes the next piece of the agent's output. */
  hear(text: string): void {
    const lines = this.fault ? [] : this.lines.push(text);
    for (let index = 0; index < lines.length && !this.fault; index++) {
      this.hearLine(keptPart(withoutMark(lines[index].text)), index + 1 < lines.length);
    }
    if (this.lines.unfinished.length > ENDLESS) {
      this.fail(`${this.unfinishedLine()}: a line without end`);
    }
  }

  /** Marks the last question as asked. From now on only a line that looks like a reply is a fault. */
  end(): void {
    this.send("");
    this.over = true;
  }

  /** Does nothing after an earlier fault. */
  fail(cause: string): void {
    if (this.fault) return;
    this.fault = new AgentFault(cause);
    this.question?.reject(this.fault);
    this.question = undefined;
    this.wire.hangUp();
  }

  /** Call just before `ask`: text that is already there would become the start of the reply. */
  refuseEarlyOutput(): void {
    const text = withoutMark(this.lines.unfinished.text);
    if (text === "") return;
    const rule = "print no prompt, and put any other output on standard error";
    this.fail(`wrote ${quote(text, 20)} before it was sent the sight line; ${rule}`);
  }

  /** Describes the output since the last line break, if there is any. */
  unfinishedLine(): string | undefined {
    const text = withoutMark(this.lines.unfinished.text);
    if (text === "") return undefined;
    return `wrote ${quote(text, 20)} but did not end the line with a newline`;
  }

  private send(last: string): void {
    const text = this.unsent + last;
    this.unsent = "";
    if (text !== "" && !this.fault) this.wire.write(text);
  }

  private hearLine(line: string, moreFollow: boolean): void {
    const { question } = this;
    if (!question) {
      if (!this.over || isBareReply(line)) this.tooMany(`the extra line ${quote(line)}`);
    } else if (moreFollow && isReply(line)) {
      this.tooMany(`further lines after ${quote(line)}`);
    } else {
      this.question = undefined;
      question.resolve(line);
    }
  }

  private tooMany(what: string): void {
    const rule =
      "each sight line gets exactly one line, -, p and m lines get none, " +
      "and any other output belongs on standard error";
    this.surplus = `gave more than one reply to a sight line: it wrote ${what}; ${rule}`;
    this.fail(this.surplus);
  }
}

/** Drops a byte order mark, with which some languages' UTF-8 writers begin their output. */
function withoutMark(line: string): string {
  return line[0] === "\uFEFF" ? line.slice(1) : line;
}

function keptPart(line: string): string {
  if (line.length <= REPLY_LIMIT) return line;
  // A copy, because a slice would keep all of a long line in memory.
  return [...line].slice(0, REPLY_LIMIT).join("");
}

function isReply(line: string): boolean {
  try {
    parseReply(line);
    return true;
  } catch {
    return false;
  }
}

/** Whether a line is surely meant as a reply. "E text" is; "End of input" only parses as one. */
function isBareReply(line: string): boolean {
  return isReply(line) && !/^[NESW]\p{L}/u.test(line);
}
