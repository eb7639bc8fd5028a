/** The levels of an LDtk project. Only IntGrid and entity layers count: the others are pictures. */
import * as v from "valibot";
import { InputError } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import { EMPTY } from "../../rules/cell-kinds.js";
import type { Game, Meaning } from "../../rules/game.js";
import type { LevelFile } from "../level/level-file.js";
import { parseJson, pathFrom, readReference, SAVE_AGAIN, shaped } from "./document.js";
import { rectangle } from "./outline.js";
import { checkSize, type EditorLevel, meaningIn, Painter } from "./painter.js";

const Real = v.pipe(v.number(), v.finite());
const Size = v.pipe(v.number(), v.safeInteger(), v.minValue(1));
const Pair = v.tuple([Real, Real]);

/** The rest of a level is checked when it is read. */
const LevelHead = v.looseObject({ identifier: v.string(), externalRelPath: v.nullish(v.string()) });

const Value = v.object({ value: v.optional(Real), identifier: v.nullish(v.string()) });

const Project = v.object({
  defaultGridSize: v.optional(Size, 16),
  defs: v.object({
    layers: v.array(v.object({ uid: Real, intGridValues: v.optional(v.array(Value), []) })),
  }),
  levels: v.optional(v.array(LevelHead), []),
  worlds: v.optional(v.array(v.object({ identifier: v.string(), levels: v.array(LevelHead) })), []),
});
type Project = v.InferOutput<typeof Project>;

const Entity = v.object({
  __identifier: v.string(),
  __pivot: v.optional(Pair, [0, 0]),
  px: Pair,
  width: v.optional(Real, 0),
  height: v.optional(Real, 0),
});

const Layer = v.object({
  __identifier: v.string(),
  __type: v.string(),
  __cWid: Size,
  __cHei: Size,
  __gridSize: Size,
  __pxTotalOffsetX: v.optional(Real, 0),
  __pxTotalOffsetY: v.optional(Real, 0),
  layerDefUid: Real,
  intGridCsv: v.optional(v.custom<readonly unknown[]>(Array.isArray)),
  entityInstances: v.optional(v.array(Entity), []),
});
type Layer = v.InferOutput<typeof Layer>;

const Level = v.object({ pxWid: Size, pxHei: Size, layerInstances: v.array(Layer) });
type Level = v.InferOutput<typeof Level>;

/** Where a project has several worlds, a level's name is `WORLD/LEVEL`. */
export function ldtkLevels(data: unknown, file: LevelFile): EditorLevel[] {
  const project = shaped(Project, data, "an LDtk project");
  const worlds = [{ identifier: "", levels: project.levels }, ...project.worlds].filter(
    ({ levels }) => levels.length > 0,
  );
  return worlds.flatMap((world) =>
    world.levels.map((head) => ({
      name: worlds.length > 1 ? `${world.identifier}/${head.identifier}` : head.identifier,
      paint: (game: Game) => paint(levelOf(head, file), project, game),
    })),
  );
}

function levelOf(head: v.InferOutput<typeof LevelHead>, file: LevelFile): Level {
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

function paint(level: Level, project: Project, game: Game): Painter {
  const layers = level.layerInstances.toReversed();
  const grids = new Map(
    layers.filter((it) => it.__type === "IntGrid").map((it) => [it, namesIn(it, project)]),
  );
  const matters = (name: string): boolean => (meaningIn(game, name) ?? EMPTY) !== EMPTY;
  const used = [...grids].filter(([, names]) => [...names.values()].some(matters));
  const sizes = new Set((used.length > 0 ? used : [...grids]).map(([it]) => it.__gridSize));
  const grid = sizes.size > 0 ? Math.min(...sizes) : project.defaultGridSize;
  const [width, height] = [Math.ceil(level.pxWid / grid), Math.ceil(level.pxHei / grid)];
  checkSize(width, height, "split it into smaller levels");
  const painter = new Painter(game, width, height);
  if (sizes.size > 1)
    painter.notes.push(`its grids differ; a cell is ${grid} pixels, as in the finest`);
  if (sizes.size === 0) painter.notes.push("it has no IntGrid layer, and tile layers are scenery");
  for (const layer of layers) {
    const names = grids.get(layer);
    if (names) paintValues(painter, layer, names, grid);
    paintEntities(painter, layer, grid);
  }
  return painter;
}

/** The name of each value that an IntGrid layer uses. */
function namesIn(layer: Layer, project: Project): Map<unknown, string> {
  const fault = (why: string): InputError =>
    new InputError("bad-layer", `the layer ${quote(layer.__identifier)} ${why}; ${SAVE_AGAIN}`);
  const { intGridCsv: values, __cWid: width, __cHei: height } = layer;
  if (!values) throw fault("has no intGridCsv, as before LDtk 0.8");
  checkSize(width, height, "split it into smaller levels");
  if (values.length !== width * height) {
    throw fault(`holds ${values.length} values, and not ${width} by ${height}`);
  }
  const defined = project.defs.layers.find(({ uid }) => uid === layer.layerDefUid)?.intGridValues;
  const identifiers = new Map(defined?.map((it, index) => [it.value ?? index + 1, it.identifier]));
  const names = new Map<unknown, string>();
  for (const value of new Set(values)) {
    if (typeof value !== "number") throw fault("holds a value that is no number");
    if (value !== 0) names.set(value, identifiers.get(value) ?? String(value));
  }
  return names;
}

function paintValues(
  painter: Painter,
  layer: Layer,
  names: ReadonlyMap<unknown, string>,
  grid: number,
): void {
  const meanings = new Map<unknown, Meaning>();
  for (const [value, name] of names) meanings.set(value, painter.tileMeaning(name));
  const edge = (index: number, offset: number): number =>
    Math.round((index * layer.__gridSize + offset) / grid);
  const { __cWid: width, __pxTotalOffsetX: dx, __pxTotalOffsetY: dy } = layer;
  layer.intGridCsv?.forEach((value, at) => {
    const meaning = meanings.get(value) ?? EMPTY;
    if (meaning === EMPTY) return;
    const [x, y] = [at % width, Math.floor(at / width)];
    const [left, top] = [edge(x, dx), edge(y, dy)];
    painter.putLarge({ left, top, right: edge(x + 1, dx), bottom: edge(y + 1, dy) }, meaning);
  });
}

/** An entity's `px` is where its pivot lies. */
function paintEntities(painter: Painter, layer: Layer, grid: number): void {
  for (const { __identifier: name, __pivot: pivot, px, width, height } of layer.entityInstances) {
    const x = px[0] + layer.__pxTotalOffsetX - pivot[0] * width;
    const y = px[1] + layer.__pxTotalOffsetY - pivot[1] * height;
    const points = rectangle(x / grid, y / grid, width / grid, height / grid);
    painter.object(name, () => ({ points, isClosed: true }));
  }
}
