/** What Help says of each page. */
import type { VNode } from "preact";
import type { Page } from "../state/pages.js";

interface Guide {
  readonly story: string;
  readonly terms?: readonly (readonly [term: string, meaning: string])[];
  readonly keys: readonly (readonly [keys: string, effect: string])[];
}

const PLAYBACK: Guide["keys"] = [
  ["K", "Play or pause"],
  [", .", "Step back, step forward"],
];

const GUIDES: Readonly<Record<Page, Guide>> = {
  office: {
    story:
      "Get out of the building, on any side, with the least effort. Jumps and smashes can fail, " +
      "and the whole plan must succeed at least as often as the least chance asks. " +
      "In other games you may have to take every coin and reach a goal, and a level fails if it " +
      "has a softlock: a place, marked by a purple cross, from which you can neither finish nor " +
      "die. Drop in your game's folder to see the verdict on each of its levels.",
    terms: [
      ["Key", "Opens every door of its name, or is spent on one lock of its name"],
      ["Switch", 'Opens and shuts the doors of its name; a door "not NAME" does the reverse'],
      ["Link", "Leads to the other link of its name"],
    ],
    keys: [
      ["1 to 9", "Choose a tool"],
      ["Arrows", "Move the cursor on the map; with Shift, paint on the way"],
      ["Space", "Use the tool at the cursor"],
      ["Ctrl+Z", "Undo, even after a reload; with Shift, redo"],
      ["+ - 0 F", "Zoom in, zoom out, fit the map, find the escapee"],
      ...PLAYBACK,
      ["Arrows", "In Try it: the cheapest action that way"],
      ["E", "In Try it: press a switch, or enter a link"],
      ["1 to 9", "In Try it: the action of that number"],
      ["Z R H", "In Try it: take back, start over, get a hint"],
      ["L", "Open the Library"],
    ],
  },
  maze: {
    story:
      "Find the exit before a monster finds you. You see only along corridors. Juice from jugs " +
      "holds a monster still for one move a unit, so two units get you past one next to you.",
    terms: [
      [
        "M J F R S",
        "Five numbers make a maze: Monsters, Jugs, juice in your Flask, moves for a jug to Refill by one (1 to 5), and a Seed",
      ],
      [
        "Layout",
        "lattice: corridors on every second row and column; shifted: on any; loops: overlapping rectangles, with no frame",
      ],
      [
        "Monsters",
        "classic ones back off when they first see you, then chase; bold ones never back off; drunk ones turn back at random; hunters follow you round a corner",
      ],
    ],
    keys: [
      ["Arrows", "Step; into a wall to wait"],
      ["W A S D", "Aim a hurl, which goes with your next step (also Shift+arrow)"],
      ["1 to 9", "The units to hurl"],
      ["Esc", "Put the juice away"],
      ["+ -", "Zoom in, zoom out"],
      ...PLAYBACK,
      ["W", "In a lost game: go to the last move that could have been survived"],
    ],
  },
};

export function PageGuide({ page }: { readonly page: Page }): VNode {
  return (
    <>
      <p>{GUIDES[page].story}</p>
      <dl class="keys">
        {GUIDES[page].terms?.map(([term, meaning]) => (
          <div key={term}>
            <dt>
              <b>{term}</b>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
        {GUIDES[page].keys.map(([keys, effect]) => (
          <div key={effect}>
            <dt>
              <kbd>{keys}</kbd>
            </dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
