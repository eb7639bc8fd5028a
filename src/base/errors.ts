/** Where in a text a fault lies. Lines and columns count from 1. */
export interface Place {
  readonly line: number;
  readonly column?: number;
}

/** A fault in what the user gave us. `code` is stable; the message is for people. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly code: string;
  readonly line?: number;
  readonly column?: number;

  constructor(code: string, message: string, place?: Place) {
    super(place ? `${describePlace(place)}: ${message}` : message);
    this.code = code;
    this.line = place?.line;
    this.column = place?.column;
  }
}

/** Refuses the way in which a command was called. */
export function misuse(message: string): never {
  throw new InputError("usage", message);
}

/** Work other than a search that a limit did not allow. The message names the limit. */
export class OverBudget extends Error {}

function describePlace({ line, column }: Place): string {
  return column === undefined ? `line ${line}` : `line ${line}, column ${column}`;
}

/** Runs `read`, and puts the name of its source in front of any `InputError` that it throws. */
export function fromSource<T>(source: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) error.message = `${source}: ${error.message}`;
    throw error;
  }
}

/** What `read` returns, or the `InputError` that it throws. */
export function attempt<T>(read: () => T): T | InputError {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** What `read` returns, or else another value if its input is faulty. */
export function orElse<T>(otherwise: T, read: () => T): T {
  const result = attempt(read);
  return result instanceof InputError ? otherwise : result;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
