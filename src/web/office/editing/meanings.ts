/** How the page shows what a cell can be. */
import {
  BrickWall,
  CircleDollarSign,
  DoorClosed,
  Eraser,
  Flag,
  Hand,
  type IconNode,
  KeyRound,
  Lock,
  Orbit,
  PersonStanding,
  Shapes,
  ToggleLeft,
} from "lucide";
import type { CommonTool } from "./brush.js";

const GLASS: IconNode = [
  ["rect", { x: 3, y: 3, width: 18, height: 18, rx: 2 }],
  ["path", { d: "M7 12l5-5M9 16l7-7" }],
];
const LADDER: IconNode = [["path", { d: "M7 2v20M17 2v20M7 6h10M7 12h10M7 18h10" }]];
const SPIKES: IconNode = [["path", { d: "M2 20L5.5 7 9 20 12 7l3 13 3.5-13L22 20z" }]];
const ROPE: IconNode = [["path", { d: "M2 5v14M22 5v14M2 8q10 7 20 0" }]];

/** The first nine have the keys from 1. */
export const TOOLS: Readonly<Record<CommonTool, readonly [label: string, icon: IconNode]>> = {
  solid: ["Solid", BrickWall],
  smashable: ["Smashable", GLASS],
  ladder: ["Ladder", LADDER],
  empty: ["Erase", Eraser],
  start: ["Escapee", PersonStanding],
  "move view": ["Pan", Hand],
  goal: ["Goal", Flag],
  coin: ["Coin", CircleDollarSign],
  deadly: ["Deadly", SPIKES],
  item: ["Key", KeyRound],
  door: ["Door", DoorClosed],
  lock: ["Lock", Lock],
  switch: ["Switch", ToggleLeft],
  link: ["Link", Orbit],
};

const ICONS = new Map<string, IconNode>([
  ...Object.entries(TOOLS).map(([word, [, icon]]) => [word, icon] as const),
  ["rope", ROPE],
  ["one-way", [["path", { d: "M2 7h20M12 21V12M8 16l4-4 4 4" }]]],
  ["lift", [["path", { d: "M6 16h12M3 8h18M6 5L3 8l3 3M18 5l3 3-3 3" }]]],
  ["slope", [["path", { d: "M3 20h18V4z" }]]],
  ["spring", [["path", { d: "M4 4h16M8 8l8 3-8 3 8 3-8 3" }]]],
]);

/** For a meaning's word, which may be a game's own. */
export function iconOf(word: string): IconNode {
  return ICONS.get(word.replace(/ [\d.]+$/, "")) ?? Shapes;
}

export function capitalized(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
