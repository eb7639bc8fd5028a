/** The cells of a map in SVG, one unit to a cell. */
import { printable } from "../../base/text.js";
import { byKind, type CellKind, DEADLY } from "../rules/cell-kinds.js";
import type { Fixture } from "../rules/fixtures.js";
import { type LevelMap, type Point, settingOf, type Side, type World } from "../rules/map.js";
import { pointOf } from "../rules/state.js";
import { FIXTURE_LISTS, FIXTURE_SYMBOLS } from "./picture.js";
import { element, PALETTE, textElement } from "./svg.js";

export const SMASHABLE_FILL = "url(#smashable)";

function tile(id: string, parts: string[]): string {
  return element("pattern", { id, width: 1, height: 1, patternUnits: "userSpaceOnUse" }, parts);
}

const PUZZLE_TILES = [
  tile("smashable", [
    element("rect", { x: 0.04, y: 0.04, width: 0.92, height: 0.92, fill: PALETTE.smashable }),
    element("path", {
      d: "M.55 .04L.4 .4L.62 .58L.45 .96",
      fill: "none",
      stroke: PALETTE.crack,
      "stroke-width": 0.06,
    }),
  ]),
  tile("ladder", [
    element("path", {
      d: "M.22 0V1M.78 0V1M.22 .25H.78M.22 .75H.78",
      stroke: PALETTE.ladder,
      "stroke-width": 0.09,
    }),
  ]),
];

/** They keep clear of the top and the bottom, where a scaled pattern bleeds into the opposite edge. */
const GAME_TILES = [
  tile("deadly", [
    element("path", { d: "M0 .94L.25 .2L.5 .94L.75 .2L1 .94z", fill: PALETTE.deadly }),
  ]),
  tile("one-way", [element("rect", { y: 0.06, width: 1, height: 0.25, fill: PALETTE.solid })]),
  tile("rope", [element("rect", { y: 0.12, width: 1, height: 0.1, fill: PALETTE.crack })]),
];

const FILLS = byKind({
  empty: undefined,
  solid: PALETTE.solid,
  smashable: SMASHABLE_FILL,
  ladder: "url(#ladder)",
  deadly: "url(#deadly)",
});

/** A game's own kind is drawn after what it is like. An open one is most often a rope. */
const OWN_FILLS: Readonly<Record<NonNullable<CellKind["like"]>, string>> = {
  empty: "url(#rope)",
  solid: PALETTE.faint,
  ladder: "url(#ladder)",
  "one-way": "url(#one-way)",
};

/** The cells, the edges and the goals. Coins come and go, so they are drawn with the plan. */
export function mapSvg(map: LevelMap): string[] {
  const { kinds, goals } = settingOf(map);
  const own = kinds.slice(FILLS.length).map(({ like = "empty" }) => OWN_FILLS[like]);
  const fills = [...FILLS, ...own].map((fill, kind) => ({ fill, kind }));
  const isGame = map.cells.some((kind) => kind >= DEADLY);
  return [
    element("defs", {}, [...PUZZLE_TILES, ...(isGame ? GAME_TILES : [])]),
    element("rect", { width: map.width, height: map.height, fill: "#fff" }),
    ...fills.flatMap(({ fill, kind }) =>
      fill && (isGame || kind < DEADLY) ? element("path", { d: outline(map, kind), fill }) : [],
    ),
    ...(map.setting?.world ? rooms(map.setting.world) : edges(map)),
    ...fixtures(map),
    ...Array.from(goals, (cell) => flag(pointOf(map, cell))),
  ];
}

function rooms(world: World): string[] {
  const pen = { fill: "none", stroke: PALETTE.faint, "stroke-width": 0.1 };
  return world.rooms.map(({ name, ...box }) =>
    element("rect", { ...box, ...pen }, [textElement("title", {}, printable(name))]),
  );
}

/** Each as it is at the start: a letter, with its name as a tip. */
function fixtures(map: LevelMap): string[] {
  const { fixtures: all } = settingOf(map);
  const pen = { fill: PALETTE.ladder, "font-size": 1, "font-weight": 700, "text-anchor": "middle" };
  return FIXTURE_LISTS.flatMap((list) =>
    Array.from<[number, Fixture | readonly Fixture[]], string>(
      all?.[list] ?? [],
      ([cell, here]) => {
        const { x, y } = pointOf(map, cell);
        const tip = textElement(
          "title",
          {},
          [here]
            .flat()
            .map((it) => it.label)
            .join(", "),
        );
        return textElement("text", { x: x + 0.5, y: y + 0.85, ...pen }, FIXTURE_SYMBOLS[list], tip);
      },
    ),
  );
}

/** A line along each edge that is a wall or deadly. */
function edges(map: LevelMap): string[] {
  const { width, height } = map;
  const lines: Readonly<Record<Side, string>> = {
    top: `M0 -.15h${width}`,
    right: `M${width + 0.15} 0v${height}`,
    bottom: `M0 ${height + 0.15}h${width}`,
    left: `M-.15 0v${height}`,
  };
  return Object.entries(settingOf(map).edges).flatMap(([side, edge]) => {
    if (edge !== "wall" && edge !== "deadly") return [];
    const stroke = edge === "wall" ? PALETTE.solid : PALETTE.deadly;
    const pen = { stroke, "stroke-width": 0.3, "stroke-linecap": "square" };
    return element("path", { d: lines[side as Side], ...pen });
  });
}

function flag({ x, y }: Point): string {
  return element("path", {
    d: `M${x} ${y}m.2 .05l.7 .27l-.58 .25V${y + 1}h-.12z`,
    fill: PALETTE.goal,
  });
}

/** A tint over each cell that has a 1. */
export function tint(map: LevelMap, cells: Uint8Array, fill: string): string {
  return element("path", { d: outline({ ...map, cells }, 1), fill, opacity: 0.35 });
}

/** One rectangle for each run of cells of a kind in a row. */
function outline({ width, height, cells }: LevelMap, kind: number): string {
  const runs = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const from = x;
      while (x < width && cells[y * width + x] === kind) x++;
      if (x > from) runs.push(`M${from} ${y}h${x - from}v1H${from}z`);
    }
  }
  return runs.join("");
}
