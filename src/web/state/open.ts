/** Opens files, links and pasted text, each on the page that it belongs to. `what` names them in messages. */
import { decodeText } from "../../base/encoding.js";
import { fromSource, InputError } from "../../base/errors.js";
import { counted, quote } from "../../base/text.js";
import { parseReplay } from "../../maze/formats/replay.js";
import { parseBackup } from "../formats/entry.js";
import { fragmentIn, parseLink } from "../formats/link.js";
import type { TextFile } from "../library/entry.js";
import type { Arena } from "../maze/state/arena.js";
import { levelOf } from "../office/level/level.js";
import { isPicture, type Kind, kindOf } from "./kinds.js";
import type { Pages } from "./pages.js";

const MOST_MEGABYTES = 64;
const PASTED = "Pasted";

export async function openFiles(app: Pages, files: readonly File[], what: string): Promise<void> {
  const wanted = files.filter(({ name }) => !isPicture(name));
  if (wanted.length === 0) throw new InputError("picture", "a picture is no level or maze");
  if (wanted.reduce((sum, { size }) => sum + size, 0) > MOST_MEGABYTES << 20) {
    throw new InputError("too-large", `it is over the limit of ${MOST_MEGABYTES} MB`);
  }
  await openTexts(app, await Promise.all(wanted.map(textOf)), what);
}

export function openPasted(app: Pages, text: string, what: string): Promise<void> {
  const fragment = fragmentIn(text);
  if (fragment !== undefined) return app.follow(fragment);
  return openTexts(app, [{ name: PASTED, text }], what);
}

export async function openLink(app: Pages, fragment: string): Promise<void> {
  const level = levelOf(await parseLink(fragment));
  (await app.loadOffice()).editor.open("Shared level", level);
  app.notices.tell("Opened the shared level. Your others are in the Library.");
}

async function textOf(file: File): Promise<TextFile> {
  const bytes = await file.arrayBuffer().catch(() => {
    const message = `${quote(file.name)} cannot be read; if it is a folder, open the files in it`;
    throw new InputError("unreadable", message);
  });
  return { name: file.name, text: decodeText(new Uint8Array(bytes)) };
}

async function openTexts(app: Pages, files: readonly TextFile[], what: string): Promise<void> {
  const hasRules = files.some((file) => kindOf(file) === "rules");
  const likely = hasRules ? "level" : app.page.peek() === "maze" ? "maze" : undefined;
  const kinds = files.map((file) => kindOf(file, likely));
  const all = (wanted: Kind): TextFile[] => files.filter((_, at) => kinds[at] === wanted);
  for (const [at, file] of files.entries()) {
    const kind = kinds[at];
    if (kind !== "backup" && kind !== "maze" && kind !== "replay") continue;
    const arena = await app.loadArena();
    const named = (open: () => void): void =>
      files.length > 1 ? fromSource(quote(file.name), open) : open();
    if (kind === "backup") {
      await app.loadOffice();
      named(() => openBackup(app, file.text));
    } else {
      await app.turnTo("maze", () => named(() => openInMaze(arena, kind, file)));
      app.notices.tell(`Opened ${what}.`);
    }
  }
  const parts = { levels: all("level"), rules: all("rules"), references: all("reference") };
  if (Object.values(parts).every(({ length }) => length === 0)) return;
  // The readers of editors' files are large, and the maze page has no use for them.
  const { takeIn } = await import("../office/intake/take-in.js");
  const office = await app.loadOffice();
  await app.turnTo("office", () => takeIn(office, parts, what));
}

function openInMaze(arena: Arena, kind: "maze" | "replay", { name, text }: TextFile): void {
  if (kind === "replay") arena.openReplay(parseReplay(text), name);
  else arena.openMaze(text, name === PASTED ? undefined : name);
}

function openBackup({ libraries, notices }: Pages, text: string): void {
  const backup = parseBackup(text);
  const library = libraries.find(({ kind }) => kind.name === backup.library);
  if (!library) throw new InputError("library", `no library here keeps ${quote(backup.library)}`);
  const added = counted(library.addBackup(backup).length, library.kind.name);
  notices.tell(`Added ${added} to the Library.`);
}
