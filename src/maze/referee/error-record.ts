/** The most text that one game keeps. Beyond it the earliest moves lose theirs. */
const MOST_CHARACTERS = 1 << 20;

/** The lines that an agent wrote on standard error, by move. */
export type ErrorLines = Readonly<Record<string, readonly string[]>>;

/** An agent's standard error during one game, kept with its moves in bounded memory. */
export class ErrorRecord {
  private readonly byMove = new Map<number, readonly string[]>();
  private characters = 0;

  constructor(stored: ErrorLines = {}) {
    for (const [move, lines] of Object.entries(stored)) this.byMove.set(Number(move), lines);
  }

  add(move: number, lines: readonly string[]): void {
    if (lines.length === 0) return;
    this.byMove.set(move, lines);
    this.characters += sizeOf(lines);
    if (this.characters <= MOST_CHARACTERS) return;
    // Dropping a tenth at once spares a walk over the map's deleted entries at every move.
    for (const [earliest, dropped] of this.byMove) {
      if (this.characters <= 0.9 * MOST_CHARACTERS) return;
      this.byMove.delete(earliest);
      this.characters -= sizeOf(dropped);
    }
  }

  at(move: number): readonly string[] {
    return this.byMove.get(move) ?? [];
  }

  /** Undefined if there are none. */
  lines(): ErrorLines | undefined {
    return this.byMove.size === 0 ? undefined : Object.fromEntries(this.byMove);
  }
}

function sizeOf(lines: readonly string[]): number {
  return lines.reduce((sum, line) => sum + line.length + 1, 0);
}
