/** LF, CRLF, LFCR or CR, or the CR CR LF of a file that was converted for Windows twice. */
export const LINE_BREAK = /\r\r?\n|\n\r|\n|\r/;

/** Splits at every kind of line break. A final line break starts no further line. */
export function splitLines(text: string): string[] {
  const lines = text.replace(/^\uFEFF/, "").split(LINE_BREAK);
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

/** The line, counted from 1, on which a text has the character at `index`. */
export function lineNumberAt(text: string, index: number): number {
  const breaks = new RegExp(LINE_BREAK, "g");
  let line = 1;
  while (breaks.test(text) && breaks.lastIndex <= index) line++;
  return line;
}

/** Spells out control and invisible characters, so that text from users cannot steer a terminal. */
export function printable(text: string): string {
  // Most text is plain, and the pattern below takes a moment to compile.
  if (!/[^ -~]/.test(text)) return text;
  return text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (character) => {
    const code = character.codePointAt(0) ?? 0;
    const hex = code.toString(16).padStart(2, "0");
    return code < 0x100 ? `\\x${hex}` : `\\u{${hex}}`;
  });
}

/** Users' text for a message: printable, in quotes, and cut after `limit` characters. */
export function quote(text: string, limit = 60): string {
  return `"${printable(text.slice(0, limit))}${text.length > limit ? "..." : ""}"`;
}

/** `1 move`, `2 moves`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
