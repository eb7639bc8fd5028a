/** Opens the files of the office page: at once if they leave nothing to choose, and otherwise through a dialog. */
import { attempt, fromSource, InputError } from "../../../base/errors.js";
import { counted, quote, splitLines } from "../../../base/text.js";
import { puzzleGame } from "../../../levels/formats/game/game-file.js";
import { isEditorFile } from "../../../levels/formats/level/level-file.js";
import { levelsIn } from "../../../levels/formats/level/levels.js";
import { parseDraft } from "../../../levels/init/questions.js";
import { type Files, withText } from "../../formats/history.js";
import { RULES } from "../../formats/work.js";
import type { TextFile } from "../../library/entry.js";
import { isGrid } from "../../../levels/formats/map-rows.js";
import { picturesFor } from "../art/pictures.js";
import { loadFolders } from "../editing/editor.js";
import { withChance } from "../editing/edits.js";
import { NEEDS_RULES } from "../level/exported.js";
import { type FileSource, sourcesIn } from "../level/folder.js";
import { baseName, drawingIn, readLevel, stemOf } from "../level/level.js";
import type { Office } from "../office.js";
import { gather } from "./gather.js";
import { Intake, type NamedRules } from "./intake.js";

export interface Parts {
  readonly levels: readonly TextFile[];
  readonly rules: readonly TextFile[];
  readonly references: readonly TextFile[];
  readonly pictures: readonly File[];
}

/** A text box has only one kind of line break. */
function plain(file: TextFile): TextFile {
  if (isEditorFile(file)) return file;
  return { ...file, text: splitLines(file.text).reduce((text, line) => `${text}${line}\n`, "") };
}

/**
 * Returns the change that shows the files. `what` names them in messages. Throws `InputError` for faulty rules,
 * and for a lone text that is no level at all.
 */
export async function takeIn(office: Office, parts: Parts, what: string): Promise<() => void> {
  await loadFolders();
  const isAlone = parts.levels.length + parts.rules.length + parts.references.length === 1;
  const isGameFile = ({ name }: TextFile): boolean => baseName(name) === RULES;
  const rules = parts.rules.some(isGameFile) ? parts.rules.filter(isGameFile) : parts.rules;
  const given = rules.map(plain).map(({ name, text }): NamedRules => {
    void (isAlone ? parseDraft(text) : fromSource(quote(name), () => parseDraft(text)));
    return { name, rules: text };
  });
  const references = Object.fromEntries(parts.references.map(({ name, text }) => [name, text]));
  if (parts.levels.length === 0) return addToPage(office, references, given, parts.pictures, what);

  const all = { ...office.early.references, ...references };
  const files = gather(parts.levels.map(plain), all, given.at(0)?.rules);
  const sources = sourcesIn(files, puzzleGame());
  const faults = sources.map((it) =>
    attempt(() => it.read(files, { game: puzzleGame(), chance: 0 })),
  );
  const [first] = faults;
  if (isAlone && first instanceof InputError && isNoLevel(files, sources[0])) throw first;
  const isPuzzle =
    given.length === 0 &&
    sources.every(({ path, texts }) => texts.size > 0 && !NEEDS_RULES.test(files[path])) &&
    !faults.some((it) => it instanceof InputError && FOREIGN.includes(it.code));
  const name = nameFor(parts.levels);
  if (isPuzzle) return () => openPuzzle(office, name, files, what);
  const intake = new Intake({ name, files }, given, office.editor);
  await intake.add({}, [], [...office.early.pictures, ...parts.pictures]);
  return () => {
    if (given.length !== 1 || !intake.isWhole.peek()) office.intake.value = intake;
    else {
      office.accept(intake);
      tellOpened(office, quote(name));
    }
  };
}

/** The faults of a map that is not the puzzle's. */
const FOREIGN = ["unknown-symbol", "crouching"];

function isNoLevel(files: Files, { path, texts, open }: FileSource): boolean {
  if (texts.size > 0) return !isGrid(files[path]) && !/^\s*\d+\n[ #!=o|\n]+$/.test(files[path]);
  return attempt(() => levelsIn(open(files), { game: puzzleGame() })) instanceof InputError;
}

/** A bare map gets the P that is on the page, as a line of its text. */
function openPuzzle(office: Office, name: string, files: Files, what: string): void {
  const [lone, chance] = [drawingIn(files), office.editor.chance.peek()];
  const level = lone && readLevel(files, lone);
  const isBare = level?.fault?.error.code === "no-chance";
  office.editor.open(name, { files: isBare ? withChance(level, chance) : files });
  tellOpened(office, what, isBare ? [`it had no least chance, and now has ${chance}%`] : []);
}

function tellOpened({ editor, notices }: Office, what: string, notes: string[] = []): void {
  const { length } = editor.sources.peek();
  const opened = `Opened ${length > 1 ? counted(length, "level") : what}`;
  notices.tell(`${[opened, ...notes, ...editor.level.peek().notes].join("; ")}.`);
}

function nameFor(levels: readonly TextFile[]): string {
  const [{ name }] = levels;
  if (name.includes("/")) return name.slice(0, name.indexOf("/"));
  return levels.length > 1 ? `${stemOf(name)} and ${levels.length - 1} more` : stemOf(name);
}

/** Rules, tilesets and images that come without a level go to the one that needs them, or else wait for the next. */
async function addToPage(
  office: Office,
  references: Files,
  given: readonly NamedRules[],
  images: readonly File[],
  what: string,
): Promise<() => void> {
  const { editor, notices, early } = office;
  const waiting = office.intake.peek();
  if (waiting) return waiting.add(references, given, images).then(() => () => {});
  if (given.length > 1) throw new InputError("two-games", "a level has only one rules file");
  if (given.length + Object.keys(references).length + images.length === 0)
    throw new InputError("no-levels", "there is no level, maze or rules file in it");
  const isMissed = editor.level.peek().fault?.error.code === "missing-file";
  const withReferences = (): Files => ({ ...editor.files.peek(), ...(isMissed && references) });
  const pictures = await picturesFor(withReferences(), images);
  const hasArt = Object.keys(pictures).length > 0;
  return () => {
    const files = withReferences();
    editor.change(given.length > 0 ? withText(files, RULES, given[0].rules) : files);
    if (hasArt) editor.addPictures(pictures);
    const name = quote(editor.entry.peek().name.peek());
    if (given.length > 0 || isMissed || hasArt) return notices.tell(`Added ${what} to ${name}.`);
    office.early = {
      references: { ...early.references, ...references },
      pictures: [...images, ...early.pictures],
    };
    notices.tell(`Holding ${what} for the map or project that you open next.`);
  };
}
