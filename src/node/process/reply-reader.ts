import { readSync } from "node:fs";
import { availableParallelism } from "node:os";
import type { Readable } from "node:stream";
import { StringDecoder } from "node:string_decoder";

/** How long one poll lasts: about two round trips with an agent that does not think. */
const POLL_MILLISECONDS = 0.06;
/** After this many replies by polling, the event loop gets a turn, for timers and signals. */
const LONGEST_STREAK = 64;
/** The most moves that go by without a poll. */
const LONGEST_BACKOFF = 512;

const HAS_SPARE_CORE = availableParallelism() > 1;
const buffer = Buffer.alloc(1 << 16);
let openReaders = 0;

/**
 * Reads an agent's output as text, through the event loop or by busy polling.
 *
 * Going to sleep and being woken takes longer than a quick agent needs for its reply, so `poll` reads
 * the pipe for a moment first. A poll that finds nothing doubles the number of moves until the next
 * (exponential backoff), so a slow agent or a busy machine costs almost nothing. With several agents
 * there are no polls, as the referee has other replies to handle meanwhile.
 */
export class ReplyReader {
  private readonly decoder = new StringDecoder("utf8");
  private streak = 0;
  private backoff = 0;
  private toSkip = 0;

  constructor(
    private readonly pipe: Readable,
    private readonly hear: (text: string) => void,
  ) {
    openReaders++;
    pipe.on("data", (bytes: Buffer) => hear(this.decoder.write(bytes)));
    pipe.once("close", () => openReaders--);
  }

  /** Call just after asking. If this finds no reply, the event loop will. */
  poll(): void {
    if (!HAS_SPARE_CORE || openReaders > 1 || this.pipe.readableLength > 0) return;
    if (this.toSkip-- > 0 || ++this.streak % LONGEST_STREAK === 0) return;
    const length = readSoon(this.pipe);
    this.toSkip = this.backoff = length > 0 ? 0 : Math.min(LONGEST_BACKOFF, 2 * this.backoff + 1);
    if (length > 0) this.hear(this.decoder.write(buffer.subarray(0, length)));
  }
}

/** Reads into `buffer` as soon as there is anything, and gives the length, or 0 after a poll's time. */
function readSoon(pipe: Readable): number {
  // Node has no public way to a pipe's descriptor. A closed pipe has none, nor has one on Windows.
  const descriptor = (pipe as { _handle?: { fd?: number } | null })._handle?.fd ?? -1;
  if (descriptor < 0) return 0;
  // An empty pipe makes `readSync` throw, and a stack trace would take longer than the reply.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  let length: number | undefined;
  const deadline = performance.now() + POLL_MILLISECONDS;
  do {
    try {
      length = readSync(descriptor, buffer);
    } catch {
      // Nothing yet. The stream reports any real error.
    }
  } while (length === undefined && performance.now() < deadline);
  Error.stackTraceLimit = stackTraceLimit;
  return length ?? 0;
}
