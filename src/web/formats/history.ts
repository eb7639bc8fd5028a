/** Some texts, and the changes that can be taken back or made again. All of it is plain JSON. */

/** Texts by their paths. */
export type Files = Readonly<Record<string, string>>;

/** Puts a text in place of so many characters of a file. Null removes the file. */
export type Patch = readonly [path: string, at: number, removed: number, text: string | null];

type Change = readonly Patch[];

export interface History {
  readonly files: Files;
  /** Each leads one step further from `files`, the last first. */
  readonly undo?: readonly Change[];
  readonly redo?: readonly Change[];
}

const MOST_CHANGES = 300;
/** The oldest changes go once all together hold more than this. The latest always stays. */
const MOST_CHARACTERS = 300_000;

export function textOf(files: Files, path: string): string | undefined {
  return Object.hasOwn(files, path) ? files[path] : undefined;
}

/** No text removes the file. */
export function withText(files: Files, path: string, text: string | undefined): Files {
  if (text === textOf(files, path)) return files;
  if (text !== undefined) return { ...files, [path]: text };
  return Object.fromEntries(Object.entries(files).filter(([other]) => other !== path));
}

/** What makes `from` into `to`: in each file, all between the start and the end that both share. */
export function changeBetween(from: Files, to: Files): Change {
  return Object.keys({ ...from, ...to }).flatMap((path): Patch[] => {
    const [old = "", text] = [textOf(from, path), textOf(to, path)];
    if (text === textOf(from, path)) return [];
    if (text === undefined) return [[path, 0, 0, null]];
    const most = Math.min(old.length, text.length);
    let [head, tail] = [0, 0];
    while (head < most && old[head] === text[head]) head++;
    while (head + tail < most && old[old.length - tail - 1] === text[text.length - tail - 1])
      tail++;
    return [[path, head, old.length - head - tail, text.slice(head, text.length - tail)]];
  });
}

function applied(files: Files, change: Change): Files {
  return change.reduce((before, [path, at, removed, text]) => {
    const old = textOf(before, path) ?? "";
    const after = text === null ? undefined : old.slice(0, at) + text + old.slice(at + removed);
    return withText(before, path, after);
  }, files);
}

export function changed<T extends History>(history: T, files: Files): T {
  const all = [...(history.undo ?? []), changeBetween(files, history.files)].slice(-MOST_CHANGES);
  let characters = 0;
  const firstDropped = all.findLastIndex((change, at) => {
    for (const [, , , text] of change) characters += text?.length ?? 0;
    return characters > MOST_CHARACTERS && at < all.length - 1;
  });
  return { ...history, files, undo: all.slice(firstDropped + 1), redo: [] };
}

/** Undefined if there is no step that way. */
export function stepped<T extends History>(history: T, way: "undo" | "redo"): T | undefined {
  const change = history[way]?.at(-1);
  if (!change) return undefined;
  const [files, back] = [applied(history.files, change), way === "undo" ? "redo" : "undo"] as const;
  return {
    ...history,
    files,
    [way]: history[way]?.slice(0, -1),
    [back]: [...(history[back] ?? []), changeBetween(files, history.files)],
  };
}
