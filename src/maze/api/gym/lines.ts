/**
 * Version 1 of the engine's protocol, which is a line of JSON each way. The first release's Python
 * package has no engine of its own, so it speaks this to whichever is installed.
 */
import type { Direction } from "../../protocol/direction.js";
import { makeSight } from "../../protocol/sight.js";
import { type Game, look } from "../../rules/game.js";
import { picture } from "../../rules/picture.js";
import { Batch, LEAVE, START } from "./batch.js";
import { actionOf, OBSERVATION_SIZE, writeObservation } from "./encoding.js";
import { type Mazes, mazesOf } from "./mazes.js";

/** For one game: the seed of a new maze, an action, or nothing. */
type Order = number | readonly [step: Direction, toward: Direction, units: number] | null;

export class LineService {
  private mazes: Mazes | undefined;
  private batch: Batch | undefined;

  /** The first line has the settings, and each later one an order for every game. */
  answer(line: string): object[] {
    if (!this.mazes) {
      this.mazes = mazesOf({ layout: null, size: null, ...(JSON.parse(line) as object) });
      this.mazes.make(0);
      return [];
    }
    const { orders, draw } = JSON.parse(line) as { orders: Order[]; draw: boolean };
    const seeds = orders.filter((order) => typeof order === "number");
    const statuses: object[] = [];
    this.batch ??= new Batch(this.mazes, orders.length);
    this.batch.obey(Uint8Array.from(orders, byteOf), seeds, [], (_, game) => {
      statuses.push(statusOf(game, draw));
    });
    return statuses;
  }
}

function byteOf(order: Order): number {
  if (order === null) return LEAVE;
  if (typeof order === "number") return START;
  const [step, direction, units] = order;
  return actionOf({ step, hurl: { units, direction } });
}

function statusOf(game: Game, draw: boolean): object {
  const { outcome, moves } = game;
  const observation = new Uint8Array(OBSERVATION_SIZE);
  if (outcome === "playing") writeObservation(new DataView(observation.buffer), 0, game);
  return {
    observation: [...observation],
    sight: outcome === "playing" ? makeSight(look(game)) : "",
    outcome,
    moves,
    picture: draw ? picture(game).join("\n") : undefined,
  };
}
