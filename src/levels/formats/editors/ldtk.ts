/** The levels of an LDtk project. */
import { quote } from "../../../base/text.js";
import { EMPTY } from "../../rules/cell-kinds.js";
import type { Game } from "../../rules/game.js";
import type { LevelFile } from "../level/level-file.js";
import { meaningOf } from "../things/meaning.js";
import type { Thing } from "../things/thing.js";
import { parseJson, pathFrom, readReference, shaped } from "./document.js";
import { type Layer, Level, type LevelHead, Project } from "./ldtk-model.js";
import {
  entityThing,
  type Referrers,
  referrersIn,
  tileThings,
  valueThings,
} from "./ldtk-things.js";
import { rectangle } from "./outline.js";
import {
  checkSize,
  type EditorLevel,
  type Paint,
  Painter,
  type Painting,
  Palette,
  SPLIT,
} from "./painter.js";

/** A layer, with the meanings of the IntGrid values and the tiles that it uses. */
interface Understood {
  readonly layer: Layer;
  readonly values: ReadonlyMap<unknown, Paint>;
  readonly tiles: ReadonlyMap<number, Paint>;
}

/** Where a project has several worlds, a level's name is `WORLD/LEVEL`. */
export function ldtkLevels(data: unknown, file: LevelFile): EditorLevel[] {
  const project = shaped(Project, data, "an LDtk project");
  const worlds = [{ ...project, identifier: "" }, ...project.worlds].filter(
    ({ levels }) => levels.length > 0,
  );
  let referrers: Referrers | undefined;
  // To know them takes every level, so only a game that asks for them gets them.
  const referrersFor = ({ matches }: Game): Referrers =>
    matches.some(({ conditions }) => conditions.some(({ key }) => key === "referrer"))
      ? (referrers ??= referrersIn(
          worlds.flatMap((it) => it.levels).map((it) => levelOf(it, file)),
        ))
      : new Map();
  return worlds.flatMap((world) =>
    world.levels.map((head) => ({
      name: worlds.length > 1 ? `${world.identifier}/${head.identifier}` : head.identifier,
      // In a linear layout the levels have no places.
      place: world.worldLayout.startsWith("Linear")
        ? undefined
        : { x: head.worldX, y: head.worldY, depth: `${world.identifier} ${head.worldDepth}` },
      paint: (game: Game) => paint(levelOf(head, file), project, game, referrersFor(game)),
    })),
  );
}

function levelOf(head: LevelHead, file: LevelFile): Level {
  const check = (data: unknown): Level => shaped(Level, data, "an LDtk level");
  if (head.layerInstances || !head.externalRelPath) return check(head);
  const path = pathFrom("", head.externalRelPath);
  const reference = {
    what: "level file",
    path,
    otherwise: "save the levels in the project's file",
  };
  return readReference(file, reference, (text) => check(parseJson(text)));
}

function paint(level: Level, project: Project, game: Game, referrers: Referrers): Painting {
  const palette = new Palette(game);
  const paintsOf = <Key>(things: Map<Key, Thing>): Map<Key, Paint> =>
    new Map([...things].map(([key, thing]) => [key, palette.paintOf(thing)]));
  const hasIntGrid = level.layerInstances.some((it) => it.__type === "IntGrid");
  const notes: string[] = [];
  const layers = level.layerInstances.toReversed().map((layer): Understood => {
    const isByHand = layer.__type === "Tiles";
    // With no IntGrid, the tiles are all the terrain that there is.
    const tiles = tileThings(layer, project, isByHand && !hasIntGrid ? "tile" : "picture");
    const isPicture = (it: Thing): boolean =>
      it.sort === "picture" && meaningOf(game, it) === undefined;
    if (isByHand && [...tiles.values()].some(isPicture)) {
      const name = quote(layer.__identifier);
      notes.push(
        `the tile layer ${name} is taken for a picture; if it is one, say tile ${name}: scenery`,
      );
    }
    return { layer, values: paintsOf(valueThings(layer, project)), tiles: paintsOf(tiles) };
  });
  const sizes = gridSizes(layers);
  const grid = sizes.size > 0 ? Math.min(...sizes) : project.defaultGridSize;
  if (sizes.size > 1) notes.push(`its grids differ; a cell is ${grid} pixels, as in the finest`);
  const [width, height] = [Math.ceil(level.pxWid / grid), Math.ceil(level.pxHei / grid)];
  checkSize(width, height, SPLIT);
  const painter = new Painter(palette, width, height, { x: grid, y: grid });
  for (const note of notes) painter.notes.add(note);
  for (const it of layers) {
    paintCells(painter, it, grid);
    paintEntities(painter, palette, it.layer, grid, referrers);
  }
  return painter.finish();
}

/** Of the layers whose cells hold anything but `empty`, or else of the IntGrid layers. */
function gridSizes(layers: readonly Understood[]): Set<number> {
  const used = layers.filter(({ values, tiles }) =>
    [...values.values(), ...tiles.values()].some(({ meaning }) => meaning !== EMPTY),
  );
  const deciding = used.length > 0 ? used : layers.filter((it) => it.layer.__type === "IntGrid");
  return new Set(deciding.map(({ layer }) => layer.__gridSize));
}

function paintCells(painter: Painter, { layer, values, tiles }: Understood, grid: number): void {
  const { __cWid: width, __gridSize: size, __pxTotalOffsetX: dx, __pxTotalOffsetY: dy } = layer;
  const edge = (pixels: number): number => Math.round(pixels / grid);
  const put = (paint: Paint | undefined, x: number, y: number): void => {
    if (!paint) return;
    const [left, top] = [edge(x + dx), edge(y + dy)];
    painter.largeTile(paint, {
      left,
      top,
      right: edge(x + dx + size),
      bottom: edge(y + dy + size),
    });
  };
  layer.intGridCsv?.forEach((value, at) =>
    put(values.get(value), (at % width) * size, Math.floor(at / width) * size),
  );
  for (const { px, t } of [...layer.gridTiles, ...layer.autoLayerTiles]) put(tiles.get(t), ...px);
}

/** An entity's `px` is where its pivot lies. */
function paintEntities(
  painter: Painter,
  palette: Palette,
  layer: Layer,
  grid: number,
  referrers: Referrers,
): void {
  for (const entity of layer.entityInstances) {
    const { __pivot: pivot, px, width, height } = entity;
    const x = px[0] + layer.__pxTotalOffsetX - pivot[0] * width;
    const y = px[1] + layer.__pxTotalOffsetY - pivot[1] * height;
    const points = rectangle(x / grid, y / grid, width / grid, height / grid);
    painter.object(palette.paintOf(entityThing(entity, layer, referrers)), {
      points,
      isClosed: true,
    });
  }
}
