/** The reinforcement learning environment behind the Python package: numeric actions and observations. */
import * as v from "valibot";
import { InputError } from "../../base/errors.js";
import { Count, parseVersioned } from "../../base/versioned.js";
import { mazeOf, withChoices } from "../formats/setup.js";
import { DIRECTIONS } from "../protocol/direction.js";
import { makeSight, type Sight } from "../protocol/sight.js";
import { STYLES } from "../protocol/style.js";
import { type Game, look, newGame, step } from "../rules/game.js";
import { LAYOUTS } from "../rules/layouts/layout.js";
import { picture } from "../rules/picture.js";
import { parametersFor, SET_NAMES } from "../rules/sets.js";

const Direction = v.picklist(DIRECTIONS);

const Configuration = v.object({
  monsters: Count,
  jugs: Count,
  flask: Count,
  refill: Count,
  style: v.nullable(v.picklist(STYLES)),
  layout: v.nullish(v.picklist(LAYOUTS)),
  maze_set: v.nullable(v.picklist(SET_NAMES)),
  maze: v.nullable(v.string()),
});

/** What to do with one game: reset it to a seed, play `[step, hurl direction, units]`, or leave it (null). */
const Order = v.union([Count, v.strictTuple([Direction, Direction, Count]), v.null()]);
const Request = v.object({ orders: v.array(Order), draw: v.boolean() });

/** The messages of the Python package, which sends this version with each. */
const PROTOCOL_VERSION = 1;
const CONFIGURATION = { name: "configuration", version: PROTOCOL_VERSION, schema: Configuration };
const REQUEST = { name: "request", version: PROTOCOL_VERSION, schema: Request };

const ENDS = { wall: 0, exit: 1, monster: 2 } as const;
const OBSERVATION_SIZE = 15;
/** Observations count juice up to this. */
const FULL_FLASK = 255;

export interface Status {
  readonly observation: readonly number[];
  readonly sight: string;
  readonly outcome: Game["outcome"];
  readonly moves: number;
  readonly picture?: string;
}

/** Any number of games, side by side. */
export class Environment {
  private readonly configuration: v.InferOutput<typeof Configuration>;
  private games: readonly (Game | undefined)[] = [];

  constructor(configuration: string) {
    this.configuration = parseVersioned(CONFIGURATION, configuration);
    // Start a throwaway game, so that a bad configuration fails here and not at the first reset.
    this.start(0);
  }

  /** Carries out one order for each game. If any order fails, no game changes. */
  serve(request: string): Status[] {
    const { orders, draw } = parseVersioned(REQUEST, request);
    const games = orders.map((order, index) => this.obey(order, this.games[index]));
    this.games = games;
    return games.map((game) => statusOf(game, draw));
  }

  private obey(order: v.InferOutput<typeof Order>, game: Game | undefined): Game {
    if (typeof order === "number") return this.start(order);
    if (!game) throw new InputError("request", "there is no game yet: call reset first");
    if (order === null) return game;
    const [direction, toward, units] = order;
    return step(game, { step: direction, hurl: units ? { units, direction: toward } : undefined });
  }

  private start(seed: number): Game {
    const { maze, maze_set: set, style, layout, ...numbers } = this.configuration;
    const parameters = set === null ? { ...numbers, seed } : parametersFor(set, seed);
    const choices = { style: style ?? undefined, layout: layout ?? undefined };
    const made = mazeOf(withChoices(maze === null ? { parameters } : { maze }, choices));
    return newGame(maze === null ? made : { ...made, seed });
  }
}

function statusOf(game: Game, draw: boolean): Status {
  // An agent is sent nothing once its game is over.
  const sight = game.outcome === "playing" ? look(game) : undefined;
  return {
    observation: sight ? observe(sight, game) : Array<number>(OBSERVATION_SIZE).fill(0),
    sight: sight ? makeSight(sight) : "",
    outcome: game.outcome,
    moves: game.moves,
    picture: draw ? picture(game).join("\n") : undefined,
  };
}

/**
 * What an agent knows: the sight line, its flask and the refill rate.
 * A jug's distance and the units taken are shifted by 1, so that 0 means none.
 */
function observe({ rays, taken = -1 }: Sight, { flask, maze }: Game): number[] {
  const seen = rays.flatMap(({ end, length, jug = -1 }) => [ENDS[end], length, jug + 1]);
  return [...seen, taken + 1, Math.min(flask, FULL_FLASK), maze.refill];
}
