/**
 * `sample_escape2`: an agent to read and start from. It keeps no map, so it walks the same
 * corridors again and again, and it notices a monster only when it sees one.
 */
import { below, randomStream } from "../../base/random.js";
import { type Agent, agentOf } from "../protocol/agent.js";
import { type Direction, DIRECTIONS, opposite } from "../protocol/direction.js";

export function sampleAgent(): Agent {
  return wanderer(() => {
    const random = randomStream(1);
    return (sides) => below(random, sides);
  });
}

/** Each maze gets new dice, which give a number from 0 to `sides - 1`. */
export function wanderer(newDice: () => (sides: number) => number): Agent {
  // This function runs afresh for each maze, and `move` once for each sight line.
  return agentOf((briefing) => {
    const roll = newDice();
    let flask = briefing.flask;
    let heading: Direction = 0;
    return {
      move({ rays, taken = 0 }) {
        flask += taken;

        const exit = DIRECTIONS.find((way) => rays[way].end === "exit");
        if (exit !== undefined) return { step: exit, note: "I see the exit" };

        // Take any corridor without a monster, and turn back only if there is no other.
        const clear = DIRECTIONS.filter((way) => rays[way].end === "wall" && rays[way].length > 0);
        const onward = clear.filter((way) => way !== opposite(heading));
        const choices = onward.length > 0 ? onward : clear;
        if (choices.length > 0) {
          heading = choices[roll(choices.length)];
          return { step: heading, note: "wandering" };
        }

        // Two units hold a monster on the next square for long enough to walk through it.
        const near = DIRECTIONS.find(
          (way) => rays[way].end === "monster" && rays[way].length === 0,
        );
        if (near !== undefined && flask >= 2) {
          flask -= 2;
          heading = near;
          return { hurl: { units: 2, direction: near }, step: near, note: "breaking out" };
        }
        return { step: heading, note: "cornered" };
      },
    };
  });
}
