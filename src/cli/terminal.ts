import picocolors from "picocolors";

export type Colors = ReturnType<typeof picocolors.createColors>;

/** Colours for a stream: none unless it is a terminal, and none under `NO_COLOR`. */
export function colorsFor(stream: NodeJS.WriteStream): Colors {
  const wanted = !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return picocolors.createColors(stream.isTTY === true && wanted);
}

/** Writes a line of results. */
export function print(line: string): void {
  process.stdout.write(`${line}\n`);
}

/** Writes a line that is not a result. */
export function note(line: string): void {
  process.stderr.write(`${line}\n`);
}
