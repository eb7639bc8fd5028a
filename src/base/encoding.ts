/*! Bundles getBOMEncoding of @exodus/bytes: MIT License, Copyright (c) 2024-2025 Exodus Movement */
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";

/**
 * The decoder for a text that starts with these bytes, of which two are enough. As in the WHATWG
 * Encoding Standard, a byte order mark names the encoding and is dropped; the default is UTF-8.
 */
export function decoderFor(start: Uint8Array): TextDecoder {
  return new TextDecoder(getBOMEncoding(start) ?? "utf-8");
}

/** Decodes a whole file as editors save it. */
export function decodeText(bytes: Uint8Array): string {
  return decoderFor(bytes).decode(bytes);
}
