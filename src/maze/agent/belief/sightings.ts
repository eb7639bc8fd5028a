/** The monsters in sight, and what is known of them for certain. */
import type { Ray } from "../../protocol/sight.js";
import { type Cell, NOWHERE, STEP } from "../grid.js";
import type { Move } from "./tracker.js";

export class Sightings {
  /** By direction: the steps to the monster seen that way, or 0 if there is none. */
  readonly gap = new Int32Array(NOWHERE);
  /** By direction: the moves for which it stays immobilised. */
  readonly held = new Int32Array(NOWHERE);
  /** The same for a monster on your own square. */
  heldUnderfoot = 0;
  /** The moves since a monster was last in sight. */
  calm = Infinity;
  /** The move at which the monster last hit on each cell is mobile again. Until then it stays there. */
  private readonly mobileAt = new Map<Cell, number>();
  private now = 0;

  update({ to, hit }: Move, rays: readonly Ray[]): void {
    if (hit) this.mobileAt.set(hit.cell, this.now + Math.max(hit.units, this.heldOn(hit.cell)));
    this.now++;
    this.calm++;
    this.heldUnderfoot = this.heldOn(to);
    for (let direction = 0; direction < 4; direction++) {
      const { end, length } = rays[direction];
      this.gap[direction] = this.held[direction] = 0;
      if (end !== "monster") continue;
      this.gap[direction] = length + 1;
      this.held[direction] = this.heldOn(to + (length + 1) * STEP[direction]);
      this.calm = 0;
    }
  }

  /** Whether a mobile monster is on a square next to yours. */
  get atHeels(): boolean {
    const { gap, held } = this;
    for (let way = 0; way < 4; way++) if (gap[way] === 1 && held[way] === 0) return true;
    return false;
  }

  private heldOn(cell: Cell): number {
    return Math.max(0, (this.mobileAt.get(cell) ?? 0) - this.now);
  }
}
