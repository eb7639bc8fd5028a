/** All that the Python package can ask of the engine. One engine serves every environment of a process. */
import * as v from "valibot";
import { parseVersioned } from "../../../base/versioned.js";
import { BUNDLED_AGENTS, type BundledName } from "../../agent/bundled.js";
import { parseBriefing } from "../../protocol/briefing.js";
import { parseSight } from "../../protocol/sight.js";
import { pointOf } from "../../rules/maze.js";
import { picture } from "../../rules/picture.js";
import { checked, SHAPES } from "../arguments.js";
import { Batch } from "./batch.js";
import { observationOf } from "./encoding.js";
import { mazesOf } from "./mazes.js";
import { playPacked } from "./packed.js";

const GREETING = { name: "greeting", version: 2, schema: v.object({}) };

/** Every request but a reset or a step is JSON. Only `settings`, `agent` and `line` come from users. */
type Request =
  | { ask: "open"; settings: unknown; count: number; games: [seed: number, actions: number[]][] }
  | { ask: "close"; batches: number[] }
  | { ask: "draw" }
  | { ask: "replay" }
  | { ask: "advise"; agent: unknown }
  | { ask: "brief"; line: string }
  | { ask: "observe"; line: string; flask: number; refill: number };

/** Throws `InputError` unless the Python package speaks this version of the protocol. */
export function greeting(line: string): object {
  return parseVersioned(GREETING, line);
}

export class Service {
  private readonly batches = new Map<number, Batch>();

  play(id: number, request: Uint8Array): Uint8Array {
    return playPacked(this.batch(id), request);
  }

  /** Work for the time in which Python is busy with the last answer. */
  prepare(id: number): void {
    this.batches.get(id)?.prepare();
  }

  answer(id: number, json: string): unknown {
    const request = JSON.parse(json) as Request;
    switch (request.ask) {
      case "open":
        return this.open(id, request);
      case "close":
        return request.batches.map((closed) => this.batches.delete(closed));
      case "draw":
        return this.forEach(id, (batch, index) => {
          const { game } = batch.episode(index);
          return { picture: picture(game), ...pointOf(game.you) };
        });
      case "replay":
        return this.forEach(id, (batch, index) => batch.replay(index));
      case "advise": {
        const names = SHAPES.oneOf(Object.keys(BUNDLED_AGENTS) as BundledName[]);
        const name = checked("agent", names, request.agent);
        return this.forEach(id, (batch, index) => batch.advise(index, name));
      }
      case "brief":
        return parseBriefing(request.line);
      case "observe": {
        const sight = parseSight(request.line);
        const flask = request.flask + (sight.taken ?? 0);
        return { flask, observation: observationOf(sight, { flask, refill: request.refill }) };
      }
    }
  }

  /** Makes a batch, with any games that it has had in another engine. Gives its mazes' extent. */
  private open(id: number, { settings, count, games }: Request & { ask: "open" }): unknown {
    const mazes = mazesOf(settings);
    // Make a throwaway maze, so that bad settings fail here and not at the first reset.
    if (games.length === 0) mazes.make(0);
    const batch = new Batch(mazes, count);
    games.forEach(([seed, actions], index) => batch.restore(index, seed, actions));
    this.batches.set(id, batch);
    return mazes.extent;
  }

  private forEach<T>(id: number, act: (batch: Batch, index: number) => T): T[] {
    const batch = this.batch(id);
    return Array.from({ length: batch.count }, (_, index) => act(batch, index));
  }

  private batch(id: number): Batch {
    const batch = this.batches.get(id);
    if (batch) return batch;
    throw new Error(`batch ${id} is not open`);
  }
}
