/** Opens files, links and pasted text, each on the page that it belongs to. `what` names them in messages. */
import { decodeText } from "../../base/encoding.js";
import { attempt, fromSource, InputError } from "../../base/errors.js";
import { counted, quote } from "../../base/text.js";
import { parseReplay } from "../../maze/formats/replay.js";
import { parseBackup } from "../formats/entry.js";
import { fragmentIn, parseLink } from "../formats/link.js";
import type { TextFile } from "../library/entry.js";
import type { Arena } from "../maze/state/arena.js";
import { filesIn } from "./dropped.js";
import { isOfUse, isPicture, type Kind, kindOf } from "./kinds.js";
import type { Pages } from "./pages.js";

const MOST_MEGABYTES = 64;
const PASTED = "Pasted";

export async function openFiles(
  app: Pages,
  given: readonly File[],
  entries: readonly (FileSystemEntry | null)[],
  what: string,
): Promise<void> {
  const files = await filesIn(given, entries);
  const wanted = files.filter(({ name }) => isOfUse(name));
  if (wanted.reduce((sum, { size }) => sum + size, 0) > MOST_MEGABYTES << 20) {
    throw new InputError("too-large", `it is over the limit of ${MOST_MEGABYTES} MB`);
  }
  const pictures = files.filter(({ name }) => isPicture(name));
  await openTexts(app, await Promise.all(wanted.map(textOf)), pictures, what);
}

export function openPasted(app: Pages, text: string, what: string): Promise<void> {
  const fragment = fragmentIn(text);
  if (fragment !== undefined) return app.follow(fragment);
  return openTexts(app, [{ name: PASTED, text }], [], what);
}

export async function openLink(app: Pages, fragment: string): Promise<void> {
  const { name = "Shared level", files } = await parseLink(fragment);
  (await app.loadOffice()).editor.open(name, { files });
  app.notices.tell("Opened the shared level. Your others are in the Library.");
}

async function textOf(file: File): Promise<TextFile> {
  const bytes = await file.arrayBuffer().catch(() => {
    throw new InputError("unreadable", `${quote(file.name)} cannot be read`);
  });
  return { name: file.name, text: decodeText(new Uint8Array(bytes)) };
}

/** A faulty file does not keep the others from opening. The first fault is thrown at the end. */
async function openTexts(
  app: Pages,
  files: readonly TextFile[],
  pictures: readonly File[],
  what: string,
): Promise<void> {
  const hasRules = files.some((file) => kindOf(file) === "rules");
  const likely = hasRules ? "level" : app.page.peek() === "maze" ? "maze" : undefined;
  const kinds = files.map((file) => kindOf(file, likely));
  const all = (wanted: Kind): TextFile[] => files.filter((_, at) => kinds[at] === wanted);
  const faults: InputError[] = [];
  let others = 0;
  for (const [at, file] of files.entries()) {
    const kind = kinds[at];
    if (kind !== "backup" && kind !== "maze" && kind !== "replay") continue;
    others++;
    const arena = await app.loadArena();
    if (kind === "backup") await app.loadOffice();
    const open = (): void =>
      kind === "backup" ? openBackup(app, file.text) : openInMaze(arena, kind, file);
    const named = (): void => (files.length > 1 ? fromSource(quote(file.name), open) : open());
    const fault = attempt(named);
    if (fault instanceof InputError) faults.push(fault);
    else if (kind !== "backup") {
      await app.turnTo("maze");
      app.notices.tell(`Opened ${files.length > 1 ? quote(file.name) : what}.`);
    }
  }
  if (others < files.length || others === 0) {
    // The readers of editors' files are large, and the maze page has no use for them.
    const { takeIn } = await import("../office/intake/take-in.js");
    const parts = { levels: all("level"), rules: all("rules"), references: all("reference") };
    const show = await takeIn(await app.loadOffice(), { ...parts, pictures }, what);
    await app.turnTo("office", show);
  }
  if (faults.length > 0) throw faults[0];
}

function openInMaze(arena: Arena, kind: "maze" | "replay", { name, text }: TextFile): void {
  if (kind === "replay") arena.openReplay(parseReplay(text), name);
  else arena.openMaze(text, name === PASTED ? undefined : name);
}

function openBackup({ libraries, notices }: Pages, text: string): void {
  const backup = parseBackup(text);
  const library = libraries.find(({ kind }) => kind.name === backup.library);
  if (!library) throw new InputError("library", `no library here keeps ${quote(backup.library)}`);
  const added = library.addBackup(backup).length;
  const rest = backup.entries.length - added;
  const known = rest > 0 ? `, which had the other ${rest} already` : "";
  notices.tell(`Added ${counted(added, library.kind.name)} to the Library${known}.`);
}
