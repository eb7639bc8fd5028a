/** The exchange of every reset and step, in packed bytes. Numbers of 32 bits are little-endian. */
import type { Game } from "../../rules/game.js";
import { type Batch, START } from "./batch.js";
import { OBSERVATION_SIZE, SIGHT_LIMIT, writeObservation, writeSight } from "./encoding.js";

const LINE_FEED = 10;
/** A game's record is its observation, a byte (0 playing, 1 escaped, 2 eaten), and its moves in 32 bits. */
const MOVES_AT = OBSERVATION_SIZE + 1;
const RECORD_SIZE = MOVES_AT + 4;

let answer = new DataView(new ArrayBuffer(0));

/**
 * The request is a byte for each game's order, then a seed for each `START`, and then perhaps as many
 * next seeds. The answer is a record for each game, and then their sight lines, each ending in a line feed.
 * It is valid until the next call.
 */
export function playPacked(batch: Batch, request: Uint8Array): Uint8Array {
  const orders = request.subarray(0, batch.count);
  const view = new DataView(request.buffer, request.byteOffset, request.length);
  const seeds: number[] = [];
  for (let at = batch.count; at < request.length; at += 4) seeds.push(view.getUint32(at, true));
  let starts = 0;
  for (let index = 0; index < batch.count; index++) if (orders[index] === START) starts++;

  const most = batch.count * (RECORD_SIZE + SIGHT_LIMIT + 4);
  if (answer.byteLength < most) answer = new DataView(new ArrayBuffer(most));
  let end = batch.count * RECORD_SIZE;
  batch.obey(orders, seeds.slice(0, starts), seeds.slice(starts), (index, game) => {
    end = writeGame(game, index * RECORD_SIZE, end);
  });
  return new Uint8Array(answer.buffer, 0, end);
}

/** Writes a game's record at `at` and its sight line at `line`, and gives the index after the line. */
function writeGame(game: Game, at: number, line: number): number {
  let end = line;
  // An agent is sent nothing once its game is over.
  if (game.outcome === "playing") {
    writeObservation(answer, at, game);
    end = writeSight(answer, at, line);
  } else new Uint8Array(answer.buffer, at, OBSERVATION_SIZE).fill(0);
  const outcome = game.outcome === "playing" ? 0 : game.outcome === "escaped" ? 1 : 2;
  answer.setUint8(at + OBSERVATION_SIZE, outcome);
  answer.setUint32(at + MOVES_AT, game.moves, true);
  answer.setUint8(end, LINE_FEED);
  return end + 1;
}
