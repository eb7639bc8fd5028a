/** A folder of levels as JSON: what the library keeps, and what a link carries. */
import * as v from "valibot";
import { Count, makeVersioned, parseVersioned } from "../../base/versioned.js";
import { changed, type Files, type History, withText } from "./history.js";

/** The path of the rules. Without that file, they are the built-in ones. */
export const RULES = "getaway.rules";
/** The path of a level that came from no file. */
export const DRAWING = "drawing.txt";

/** A cell that was painted where its file cannot hold that, counted from 0 in its room. */
export type Stroke = readonly [room: string, x: number, y: number, meaning: string];

/** Hidden files hold a level's strokes, and its P if it is no text. */
export function pathBeside(level: string, what: "strokes" | "chance"): string {
  return `.${what}/${level}`;
}

export interface Work extends History {
  /** Only a link has one. */
  readonly name?: string;
  /** The images of its tilesets, as data URLs by their paths. */
  readonly pictures?: Files;
}

/** Pictures that come to more than this last only as long as the page, and leave the room to levels. */
const MOST_STORED_PICTURES = 1_500_000;

const Point = v.object({ x: Count, y: Count });
const Texts = v.record(v.string(), v.string());
const Changes = v.optional(
  v.array(v.array(v.tuple([v.string(), Count, Count, v.nullable(v.string())]))),
);
const Strokes = v.object({ strokes: v.array(v.tuple([v.string(), Count, Count, v.string()])) });

const Drawing = v.object({
  case: v.string(),
  rules: v.optional(v.string()),
  /** Marks that share a cell with something else. */
  overlay: v.optional(
    v.object({ start: v.array(Point), goal: v.array(Point), coin: v.array(Point) }),
  ),
  /** Text with a fault, which had not replaced the case or the rules. */
  caseDraft: v.optional(v.string()),
  rulesDraft: v.optional(v.string()),
});

const FIRST = {
  name: "saved office",
  version: 1,
  /** `displaced` is the user's own office, which a link had replaced. */
  schema: v.object({ ...Drawing.entries, displaced: v.optional(Drawing) }),
};

const WORK = {
  name: FIRST.name,
  version: 2,
  schema: v.object({
    name: v.optional(v.string()),
    files: Texts,
    pictures: v.optional(v.record(v.string(), v.pipe(v.string(), v.startsWith("data:")))),
    undo: Changes,
    redo: Changes,
  }) as v.GenericSchema<unknown, Work>,
  migrations: { 1: (old: object) => ({ ...parseFirstWork(JSON.stringify(old)).work }) },
};

const STROKES = { name: "list of painted cells", version: 1, schema: Strokes };

export function makeWork({ name, files, pictures = {}, undo, redo }: Work): string {
  const size = Object.values(pictures).reduce((sum, { length }) => sum + length, 0);
  const kept = size > 0 && size <= MOST_STORED_PICTURES ? pictures : undefined;
  return makeVersioned(WORK, { name, files, pictures: kept, undo, redo });
}

export function parseWork(text: string): Work {
  return parseVersioned(WORK, text);
}

/** Work of version 1. A draft becomes the latest change, so Undo leads to the text before it. */
export function parseFirstWork(text: string): { work: Work; displaced?: Work } {
  const { displaced, ...drawing } = parseVersioned(FIRST, text);
  return { work: workFrom(drawing), displaced: displaced && workFrom(displaced) };
}

function workFrom(drawing: v.InferOutput<typeof Drawing>): Work {
  const strokes = Object.entries(drawing.overlay ?? {}).flatMap(([mark, points]) =>
    points.map(({ x, y }): Stroke => ["", x, y, mark]),
  );
  const files = withText({ [DRAWING]: drawing.case }, RULES, drawing.rules);
  let work: Work = { files: withStrokes(files, DRAWING, strokes) };
  for (const [path, draft] of [
    [DRAWING, drawing.caseDraft],
    [RULES, drawing.rulesDraft],
  ] as const) {
    if (draft !== undefined) work = changed(work, withText(work.files, path, draft));
  }
  return work;
}

/** In the order in which they were painted. */
export function strokesOf(files: Files, level: string): readonly Stroke[] {
  const path = pathBeside(level, "strokes");
  return path in files ? parseVersioned(STROKES, files[path]).strokes : [];
}

export function withStrokes(files: Files, level: string, strokes: readonly Stroke[]): Files {
  const text = makeVersioned<{ strokes: readonly Stroke[] }>(STROKES, { strokes });
  return withText(files, pathBeside(level, "strokes"), strokes.length > 0 ? text : undefined);
}
