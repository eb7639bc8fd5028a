/** A link's fragment: `v1.`, then saved work, compressed as zlib and written in base64url. */
import { InputError } from "../../base/errors.js";
import { makeWork, parseWork, type Work } from "./work.js";

/** The version of the encoding. The saved work inside has a version of its own. */
const VERSION = "1";
/** Caps decompression, since a short link can unpack to any size. The largest map fits. */
const MOST_MEGABYTES = 16;

export async function makeLink({ name, files }: Work): Promise<string> {
  const json = new Blob([makeWork({ name, files })]);
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `v${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** The fragment, if the text is a whole link. Its host does not matter. */
export function fragmentIn(text: string): string | undefined {
  return /^https?:\/\/[^\s#]*#(v\d+\.\S*)$/.exec(text.trim())?.[1];
}

export async function parseLink(fragment: string): Promise<Work> {
  const [, version, body] = /^v(\d{1,9})\.(.*)$/s.exec(fragment) ?? [];
  if (version === undefined) throw new InputError("link", "it is not a link to an office");
  if (version !== VERSION) {
    const message = `it is of version ${version}, but this release reads version ${VERSION}`;
    throw new InputError("link", message);
  }
  try {
    return parseWork(await unpack(body));
  } catch (error) {
    if (error instanceof InputError) throw error;
    // zlib ends in a checksum, so a changed or missing character lands here.
    throw new InputError("link", "it is damaged, or was cut short");
  }
}

function unpack(body: string): Promise<string> {
  const binary = atob(body.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
  return readLimited(packed.stream().pipeThrough(new DecompressionStream("deflate")));
}

async function readLimited(stream: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<string> {
  const reader = stream.getReader();
  const chunks: BlobPart[] = [];
  for (let size = 0; size <= MOST_MEGABYTES << 20;) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks).text();
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw new InputError("too-large", `it unpacks to more than ${MOST_MEGABYTES} MB`);
}
