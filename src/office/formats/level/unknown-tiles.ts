import { InputError, type Place } from "../../../base/errors.js";

/** A level has tiles to which the game gives no meaning. */
export class UnknownTiles extends InputError {
  /** Every such name, in the order of the level. */
  readonly tiles: readonly string[];

  /** `found` begins the message, and names the tiles. */
  constructor(tiles: readonly string[], found: string, place?: Place) {
    const advice = "`getaway rules --for LEVEL` prints a header to fill in and give to --rules";
    super("unknown-tiles", `${found}; ${advice}`, place);
    this.tiles = tiles;
  }
}
