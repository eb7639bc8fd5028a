/** Opens the files of the office page: at once if they are clear, and otherwise through a dialog. */
import { batch } from "@preact/signals";
import { fromSource } from "../../../base/errors.js";
import { counted, quote, splitLines } from "../../../base/text.js";
import { cellCount } from "../../../levels/formats/map-rows.js";
import type { TextFile } from "../../library/entry.js";
import { type NamedRules, nameOfRules, shippedGames } from "../level/games.js";
import { type Level, type Rules, rulesOf, workOf, writable } from "../level/level.js";
import type { Office } from "../office.js";
import { Intake, type Outcome } from "./intake.js";
import { type Read, type Source, stemOf } from "./sources.js";

export interface Parts {
  readonly levels: readonly TextFile[];
  readonly rules: readonly TextFile[];
  readonly references: readonly TextFile[];
}

/** `what` names the files in messages. Throws `InputError` for faulty rules, or a lone faulty level. */
export function takeIn(office: Office, { levels, rules, references }: Parts, what: string): void {
  const { editor, notices, earlyReferences } = office;
  const isAlone = levels.length + rules.length + references.length === 1;
  const given = rules.map(({ name, text }): NamedRules => {
    // Line ends do not tell one game from another.
    const read = (): Rules =>
      rulesOf(
        splitLines(text)
          .map((line) => `${line}\n`)
          .join(""),
      );
    return { name: stemOf(name), ...(isAlone ? read() : fromSource(quote(name), read)) };
  });
  const waiting = office.intake.peek();
  if (waiting && levels.length === 0) return waiting.add(references, given);
  if (levels.length === 0) {
    for (const file of references) earlyReferences.set(file.name, file);
    for (const game of given) editor.openUnder(game.rules, game.name);
    return notices.tell(
      given.length > 0
        ? `Opened a copy of the level under ${what}.`
        : `Holding ${what} for the map or project that you open next.`,
    );
  }

  const early = [...earlyReferences.values()];
  const intake = new Intake(levels, early, gamesFor(office, given), editor.chance.peek());
  intake.add(references, []);
  const sources = intake.sources.peek();
  const outcomes = sources.map((source) => intake.outcomeOf(source));
  if (given.length <= 1 && !outcomes.some((outcome, at) => hasChoices(sources[at], outcome))) {
    if (isAlone && outcomes.length === 1 && outcomes[0].fault) throw outcomes[0].fault;
    return openAll(office, outcomes, isAlone ? what : undefined);
  }
  if (given.length === 0) intake.choose(bestFit(intake));
  office.intake.value = intake;
}

/** The rules that came with the files, the games that ship, and the rules of the level on the page. */
function gamesFor({ editor }: Office, given: readonly NamedRules[]): NamedRules[] {
  const { rules, game, actions } = editor.level.peek();
  const name = `${nameOfRules(rules)}, as in ${quote(editor.entry.peek().name.peek())}`;
  const all = [...given, ...shippedGames(), { name, rules, game, actions }];
  return all.filter((one, at) => all.findIndex((other) => other.rules === one.rules) === at);
}

/** The first game that knows every tile, or else the first. */
function bestFit(intake: Intake): NamedRules {
  const games = intake.games.peek();
  return (
    games.find(({ game }) => intake.questionsIn(game).every(({ sort }) => sort !== "tile")) ??
    games[0]
  );
}

/** Whether a choice in the dialog could mend the level, or tell where it starts. */
function hasChoices({ text }: Source, { level, fault }: Outcome): boolean {
  if (level) return level.isStartGuessed === true;
  if (["ragged", "missing-file"].includes(fault.code)) return true;
  if (!["unknown-tiles", "unknown-symbol", "crouching"].includes(fault.code)) return false;
  return text === undefined || isGrid(text);
}

/** Tells rows of tiles from prose, and from a file in another encoding. */
function isGrid(text: string): boolean {
  const widths = text
    .split(/[\r\n]+/)
    .map(cellCount)
    .filter((width) => width > 0);
  const last = widths.at(-1);
  const rows = widths.filter((width) => width === last).length;
  return rows >= 2 && 2 * rows >= widths.length && !/[\t\0\uFFFD]/.test(text);
}

/** Makes an entry of each level that reads, and shows the first. */
export function openAll(office: Office, outcomes: readonly Outcome[], what?: string): void {
  const good = outcomes.flatMap(({ name, level }) => (level ? [{ name, level }] : []));
  const bad = outcomes.flatMap(({ name, fault }) => (fault ? [{ name, fault }] : []));
  if (good.length > 0) openGood(office, good, what);
  if (bad.length > 0) {
    const others = bad.length > 1 ? `, and ${counted(bad.length - 1, "more level")}` : "";
    office.notices.warn(`Cannot open ${quote(bad[0].name)}${others}: ${bad[0].fault.message}`);
  }
}

function openGood(
  office: Office,
  [first, ...rest]: readonly { readonly name: string; readonly level: Level & Read }[],
  what?: string,
): void {
  const { editor, library, notices } = office;
  batch(() => {
    for (const { name, level } of rest.toReversed()) library.add(name, workOf(writable(level)));
    editor.open(first.name, first.level);
    office.intake.value = undefined;
  });
  // Another project may have a tileset of the same name.
  office.earlyReferences.clear();
  const opened =
    rest.length === 0
      ? `Opened ${what ?? quote(first.name)}`
      : `Opened ${quote(first.name)}, and put ${counted(rest.length, "more level")} in the Library`;
  notices.tell(`${[opened, ...first.level.notes].join("; ")}.`);
}
