/** One run of `getaway init`. */
import { basename, dirname, join, relative, resolve } from "node:path";
import { createInterface } from "node:readline";
import { attempt, InputError, misuse } from "../../../base/errors.js";
import { counted, printable, quote, splitLines } from "../../../base/text.js";
import { withHeaderLines } from "../../../levels/formats/game/declare.js";
import {
  movesIn,
  NEW_RULES,
  withJoinedRooms,
  withLinesFor,
  withMoves,
} from "../../../levels/init/draft.js";
import { likelyMoves, type Moves } from "../../../levels/init/proposals.js";
import { lineWith, parseDraft, questionsIn, withValue } from "../../../levels/init/questions.js";
import { drawSketch, sketchOf } from "../../../levels/init/sketch.js";
import { reading, sourceName } from "../../../system/files/errors.js";
import { checkWritable } from "../../../system/files/overwrite.js";
import { readText } from "../../../system/files/read.js";
import { writeText } from "../../../system/files/write.js";
import { note, printLines } from "../../terminal.js";
import { RULES_NAME, rulesAtOrAbove } from "../files/rules-file.js";
import { statsOf } from "../files/level-folders.js";
import { expandPaths } from "../files/wildcards.js";
import { painterFor } from "../paint.js";
import { type Survey, survey, type Surveyed } from "./survey.js";

export async function runInit(given: string, flags: { readonly moves?: Moves }): Promise<void> {
  const [path, ...more] = expandPaths([given]);
  if (more.length > 0) misuse("init takes one path; give the folder that holds the levels");
  if (path === "-") misuse("init writes beside the levels, so it cannot read standard input");
  const folder = statsOf(path)?.isDirectory() ? path : dirname(path);
  const draft = new Draft(path, join(folder, RULES_NAME));
  const above = rulesAtOrAbove(resolve(folder));
  const person = process.stdin.isTTY && process.stdout.isTTY ? new Person(draft) : undefined;
  const stated = lineWith(draft.text, "moves")?.value;
  if (flags.moves && stated !== "?" && movesIn(draft.text) !== flags.moves)
    misuse(
      `${sourceName(draft.file)} has other moves, and init replaces nothing; edit or delete it`,
    );
  const { levels, strays, faults } = draft.survey();
  checkWritable(draft.file);
  for (const { message } of faults) note(`getaway: ${message}`);
  const things = levels.map((it) => it.things);
  const moves = flags.moves ?? likelyMoves(things);
  if (!moves && stated === "?") await person?.answer(({ text }) => text === "moves:");
  const hasText = levels.some(({ isText }) => isText);
  draft.text = withMoves(draft.text, moves, hasText);
  // Only a game with tiles of one character would take them for levels.
  draft.add(
    hasText ? strays.map((it) => `skip "${relative(folder, it).replaceAll("\\", "/")}"`) : [],
  );
  draft.text = withLinesFor(draft.text, things, draft.old === undefined);
  if (draft.old === undefined && new Set(levels.map((it) => it.path)).size === 1)
    draft.text = withJoinedRooms(draft.text, things);
  printLines(draft.news());
  draft.save();
  await person?.answer(() => true);
  await person?.place();
  person?.leave();
  if (above !== undefined && draft.old === undefined)
    note(
      `getaway: for these levels, ${sourceName(draft.file)} now takes the place of ${sourceName(above)}`,
    );
  printLines(draft.summary());
}

class Draft {
  readonly old: string | undefined;
  text: string;

  constructor(
    private readonly path: string,
    readonly file: string,
  ) {
    this.old = statsOf(file) && readText(file);
    this.text = this.old?.trim() ? `${splitLines(this.old).join("\n")}\n` : NEW_RULES;
  }

  survey(): Survey {
    return survey(this.path, {
      path: this.file,
      game: reading(this.file, () => parseDraft(this.text)),
    });
  }

  add(lines: readonly string[]): void {
    this.text = withHeaderLines(this.text, parseDraft(this.text), { last: lines });
  }

  /** The lines that the file did not have. */
  news(): string[] {
    const known = new Set(splitLines(this.old ?? ""));
    const lines = splitLines(this.text).filter((line) => !known.has(line));
    return lines.length > 0 ? [...lines.map(printable), ""] : ["The levels have nothing new.", ""];
  }

  save(): void {
    if (
      this.old !== undefined &&
      splitLines(this.old).join("\n") === splitLines(this.text).join("\n")
    )
      return;
    writeText(
      this.file,
      this.old?.includes("\r\n") ? this.text.replaceAll("\n", "\r\n") : this.text,
    );
  }

  /** The levels that lack a start, and those that lack a way to end. In a world one room has each. */
  lacking(): Record<"start" | "goal", Surveyed[]> {
    const { isJoined } = parseDraft(this.text);
    const found = this.survey().levels.map((it) => ({ it, fault: attempt(() => it.level.read()) }));
    const lack = (code: string): Surveyed[] =>
      isJoined
        ? []
        : found.flatMap(({ it, fault }) =>
            fault instanceof InputError && fault.code === code ? it : [],
          );
    return { start: lack("no-start"), goal: lack("no-end") };
  }

  /** The first level that is not empty as it was understood, and what is left to do. */
  summary(): string[] {
    const game = parseDraft(this.text);
    const { levels } = this.survey();
    const first = levels.find(({ things }) => things.length > 0) ?? levels[0];
    const room = attempt(() => first.level.room());
    const picture =
      room instanceof InputError
        ? [room.message]
        : drawSketch(sketchOf(room.layout, game), painterFor(process.stdout));
    const open = questionsIn(this.text).length;
    const { start, goal } = this.lacking();
    const hasNoGoal = !game.declaresGoal && Object.values(game.edges).every((it) => it !== "exit");
    const steps = [
      ...(open > 0
        ? [`Replace the ${counted(open, "question mark")} in ${sourceName(this.file)}.`]
        : []),
      ...start
        .slice(0, 1)
        .map(
          (it) =>
            `No start was found. Call something "start", or add a line like: ${placeLine("start", it, "COLUMN,ROW")}`,
        ),
      ...[...goal, ...(hasNoGoal ? start : [])]
        .slice(0, 1)
        .map(
          (it) =>
            `No goal was found. Call something "goal", say "edge right: exit", or add a line like: ${placeLine("goal", it, "COLUMN,ROW")}`,
        ),
    ];
    const next = `${steps.length > 0 ? "Then run" : "Now run"}: getaway check${this.path === "." ? "" : ` ${/^[\w./\\:-]+$/.test(this.path) ? this.path : quote(this.path, Infinity)}`}`;
    return [
      `${printable(nameOf(first))}, as it was understood:`,
      ...picture,
      "",
      ...steps.map(printable),
      next,
    ];
  }
}

function nameOf({ path, level }: Surveyed): string {
  return level.name ?? basename(path);
}

function placeLine(mark: string, level: Surveyed, place: string): string {
  return `${mark} in "${nameOf(level)}": ${place}`;
}

/** Someone at a terminal. Each answer is saved at once. */
class Person {
  private readonly terminal = createInterface({ input: process.stdin, output: process.stdout });
  private readonly replies = this.terminal[Symbol.asyncIterator]();
  private isGone = false;

  constructor(private readonly draft: Draft) {
    this.terminal.on("close", () => (this.isGone = true));
  }

  async answer(isWanted: (question: { readonly text: string }) => boolean): Promise<void> {
    for (const { line, text, remark } of questionsIn(this.draft.text).filter(isWanted)) {
      const given = text.slice(text.lastIndexOf(":") + 1).trim();
      await this.ask(`(${remark}) ${text}`, (reply) =>
        withValue(this.draft.text, line, /^\d/.test(reply) ? `${given} ${reply}`.trim() : reply),
      );
    }
  }

  async place(): Promise<void> {
    for (const mark of ["start", "goal"] as const)
      for (const level of this.draft.lacking()[mark])
        await this.ask(`(COLUMN,ROW) ${placeLine(mark, level, "")}`, (reply) =>
          withHeaderLines(this.draft.text, parseDraft(this.draft.text), {
            last: [placeLine(mark, level, reply)],
          }),
        );
  }

  leave(): void {
    this.terminal.close();
  }

  /** Asks until the rules can be read with the reply. An empty one leaves the question open. */
  private async ask(prompt: string, textWith: (reply: string) => string): Promise<void> {
    while (!this.isGone) {
      this.terminal.setPrompt(`${printable(prompt).trimEnd()} `);
      this.terminal.prompt();
      const next = await this.replies.next();
      if (next.done || next.value.trim() === "") return;
      const text = textWith(next.value.trim());
      const fault = attempt(() => parseDraft(withMoves(text, undefined, false)));
      if (!(fault instanceof InputError)) {
        this.draft.text = text;
        return this.draft.save();
      }
      note(fault.message);
    }
  }
}
