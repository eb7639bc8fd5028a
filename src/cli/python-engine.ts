/**
 * The engine behind the Python package. The first exchange is a line of JSON each way, as in every
 * version, so that a mismatch is reported. In version 2 frames follow, with little-endian numbers:
 *
 *     request   32 bits of length, 32 bits for the batch, a byte (1 packed, 0 JSON), the body
 *     answer    32 bits of length, a byte (1 refused, 0 done), the body or the refusal's message
 */
import { attempt, InputError } from "../base/errors.js";
import { greeting, Service } from "../maze/api/gym/service.js";
import { readBlocking, writeBlocking } from "../system/files/blocking.js";
import { systemCode } from "../system/files/errors.js";

const REQUEST_HEADER = 9;
const ANSWER_HEADER = 5;

let input = Buffer.alloc(1 << 16);

/** Python sends nothing more until it has its answer, so a read never goes past a message's end. */
function receive(isWhole: (filled: number) => boolean): Buffer {
  let filled = 0;
  do {
    if (filled === input.length) input = Buffer.concat([input], 2 * filled);
    const count = readBlocking(0, input.subarray(filled));
    if (count === 0) process.exit();
    filled += count;
  } while (!isWhole(filled));
  return input.subarray(0, filled);
}

function frame(refused: boolean, body: Uint8Array): Buffer {
  const answer = Buffer.allocUnsafe(ANSWER_HEADER + body.length);
  answer.writeUInt32LE(body.length, 0);
  answer[4] = Number(refused);
  answer.set(body, ANSWER_HEADER);
  return answer;
}

function serve(): never {
  const line = receive((filled) => input[filled - 1] === 10).toString();
  const answer = attempt(() => greeting(line));
  const fields = answer instanceof InputError ? { error: answer.message } : answer;
  writeBlocking(1, `${JSON.stringify(fields)}\n`);
  for (const service = new Service(); ;) serveOne(service);
}

function serveOne(service: Service): void {
  const request = receive(
    (filled) => filled >= REQUEST_HEADER && filled >= REQUEST_HEADER + input.readUInt32LE(0),
  );
  const batch = request.readUInt32LE(4);
  const body = request.subarray(REQUEST_HEADER);
  const answer = attempt(() =>
    request[8] === 1
      ? service.play(batch, body)
      : Buffer.from(JSON.stringify(service.answer(batch, body.toString()))),
  );
  const isRefused = answer instanceof InputError;
  writeBlocking(1, frame(isRefused, isRefused ? Buffer.from(answer.message) : answer));
  service.prepare(batch);
}

// Ctrl-C is for the Python program, which may catch it and go on; we end with our input.
process.on("SIGINT", () => undefined);
try {
  serve();
} catch (error) {
  if (systemCode(error) !== "EPIPE") throw error;
}
