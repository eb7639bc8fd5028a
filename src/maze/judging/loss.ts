/** Why a game was lost, and the last move at which it could have been saved. */
import { makeReply, parseReply } from "../protocol/reply.js";
import { type Cause, causeOfLoss } from "../referee/cause.js";
import type { History } from "../referee/history.js";
import { SurvivalSearch } from "../referee/survival.js";

/** The search's limits: positions for one move, and moves to be left unsettled before it gives up. */
const POSITIONS = 50_000;
const MOST_UNSETTLED = 5;
const SHOWN_REPLIES = 8;

export const CAUSE_NAMES: Readonly<Record<Cause, string>> = {
  trapped: "trapped with no juice",
  holdingJuice: "eaten while holding juice",
  walkedIn: "walked into a monster",
  caught: "caught by a monster",
  circles: "went in circles",
};

/** What to change in an agent that often loses in this way. */
export const CAUSE_ADVICE: Readonly<Record<Cause, string>> = {
  trapped: "Collect juice early, and turn off a corridor while a monster is far away.",
  holdingJuice: "Hurl when cornered: 2 units get you past a monster on the next square.",
  walkedIn: "Step away from a monster at 0M or 1M, unless you immobilise it first.",
  caught: "Keep away from a monster that is near: a step into a wall leaves you where you are.",
  circles: "Keep a map, and head for squares that you have not stood on.",
};

export interface Rescue {
  /** Counted from 1. */
  readonly move: number;
  /** The reply to give at that move, and then those that follow it until the game is survived. */
  readonly replies: readonly string[];
}

export interface Loss {
  readonly cause: Cause;
  /** For a game that ended in being eaten, the latest way to survive that was found. */
  readonly rescue?: Rescue;
  /** Whether it is proven that no later move, or with no rescue no move at all, could save it. */
  readonly proven: boolean;
}

/** Undefined for a game that has no cause: see `causeOfLoss`. A game with a `fault` has none. */
export function explainLoss(history: History, fault?: string): Loss | undefined {
  const { latest, earliest } = history;
  if (fault !== undefined || latest.moves === 0) return undefined;
  const before = history.frame(latest.moves - 1).game;
  const cause = causeOfLoss(before, latest, new Set(history.path(latest.moves)).size);
  if (cause === undefined) return undefined;
  if (cause === "circles") return { cause, proven: false };

  // Going back from the end, the reply that was played always leads to a state already searched.
  const search = new SurvivalSearch(latest.moves);
  let unsettled = 0;
  for (let move = latest.moves; move > earliest && unsettled < MOST_UNSETTLED; move--) {
    const prospect = search.from(history.frame(move - 1).game, POSITIONS);
    if (prospect === "unknown") unsettled++;
    else if (prospect !== "doomed") {
      return { cause, rescue: { move, replies: prospect.map(makeReply) }, proven: unsettled === 0 };
    }
  }
  return { cause, proven: unsettled === 0 && earliest === 0 };
}

/** The cause, and then the rescue if there could be one. Each line fits 80 columns. */
export function describeLoss({ cause, rescue, proven }: Loss): string[] {
  const first = `Cause: ${CAUSE_NAMES[cause]}.`;
  if (cause === "circles") return [first];
  if (!rescue) {
    const none = proven ? "No replies would have survived." : "The search for a way out gave up.";
    return [first, none];
  }
  const chance = `at move ${rescue.move}, the reply ${rescue.replies[0]} would have survived.`;
  return [first, `${proven ? "Last chance" : "Last chance found"}: ${chance}`];
}

/** The reply that was given at the last chance, and how the line that survives begins. */
export function describeRescue({ move, replies }: Rescue, history: History): string {
  const given = makeReply({ ...parseReply(history.frame(move).reply ?? ""), note: undefined });
  const shown = replies.slice(0, SHOWN_REPLIES).join(" ");
  return `The agent replied ${given}. This survives: ${shown}${replies.length > SHOWN_REPLIES ? " ..." : ""}`;
}
