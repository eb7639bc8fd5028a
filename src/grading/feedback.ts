/** A folder for each student. It names no classmate and no graded maze, so it can be handed back as it is. */
import { existsSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { counted, printable } from "../base/text.js";
import type { Student } from "../maze/formats/grades.js";
import { makeReplay } from "../maze/formats/replay.js";
import { describeSetup } from "../maze/formats/setup.js";
import { CAUSE_NAMES, describeLoss, explainLoss } from "../maze/judging/loss.js";
import type { Run } from "../maze/judging/run.js";
import { chargedMoves, figuresFor, passes } from "../maze/judging/score.js";
import { historyOf } from "../maze/referee/history.js";
import { onFile } from "../system/files/errors.js";
import { saveOutput } from "../system/files/outputs.js";
import { checkWritableIn } from "../system/files/overwrite.js";
import { writeText } from "../system/files/write.js";
import type { Graded } from "./grader.js";
import type { LostGame, Performance } from "./performance.js";
import type { Submission } from "./submissions.js";

const SUMMARY = "feedback.txt";
const ATTACHMENTS = /^(build\.log|stderr\.txt|lost-\d+\.json)$/;
const MOST_NAME_LENGTH = 60;

export class Feedback {
  private readonly folders = new Map<Student, string>();

  /** Takes the whole class, so that every shard gives a student the same folder. Checks that each can be written. */
  constructor(root: string, submissions: readonly Submission[]) {
    const taken = new Set<string>();
    for (const student of submissions.flatMap(({ students }) => students)) {
      const { name, id } = student;
      const wanted = (name.endsWith(id) ? [name] : [name, id]).map(asFileName).join("_");
      let folder = wanted;
      // Some file systems ignore case.
      for (let count = 2; taken.has(folder.toLowerCase()); count++) folder = `${wanted}_${count}`;
      taken.add(folder.toLowerCase());
      checkWritableIn(join(root, folder), (file) => file === SUMMARY || ATTACHMENTS.test(file));
      this.folders.set(student, join(root, folder));
    }
  }

  has({ students }: Submission): boolean {
    return students.every((student) => existsSync(join(this.folders.get(student) ?? "", SUMMARY)));
  }

  /** Feedback that was edited, or is fuller, stays, and the new goes in a subfolder. Gives notices of that. */
  write({ students, key }: Submission, graded: Graded, run: Run): string[] {
    const { grade, practice, buildLog } = graded;
    const { errors = [], lostGames = [] } = practice ?? {};
    const attachments = [
      ["build.log", buildLog || "Nothing was built.\n"],
      ["stderr.txt", errors.map((line) => `${line}\n`).join("")],
      ...lostGames.map((game) => [fileOf(game), makeReplay(game.replay)]),
    ];
    const summary = summarise(graded, run);
    return students.flatMap((student) => {
      const own = this.folders.get(student) ?? "";
      const { path, notice } = saveOutput(
        (count) => join(own, count === 1 ? "" : `run-${count}`, SUMMARY),
        {
          text: `Feedback for ${printable(student.name)}\n\n${summary}`,
          parts: [[key, grade.blank ? 0 : run.mazes]],
        },
      );
      const folder = dirname(path);
      onFile("write", folder, () => {
        for (const name of readdirSync(folder))
          if (ATTACHMENTS.test(name)) rmSync(join(folder, name));
      });
      for (const [name, text] of attachments) writeText(join(folder, name), text);
      return notice ?? [];
    });
  }
}

function asFileName(text: string): string {
  const safe = printable(text).replace(/[\\/:*?"<>|]|^[.-]/g, "_");
  return [...safe].slice(0, MOST_NAME_LENGTH).join("");
}

function fileOf({ seed }: LostGame): string {
  return `lost-${seed}.json`;
}

function summarise(graded: Graded, run: Run): string {
  const { grade, practice, commands, passedOver, error } = graded;
  const advice =
    grade.advice || "Nothing went wrong in practice. Try more mazes with getaway judge.";
  const paragraphs = [
    error
      ? [`Your work could not be run: ${printable(error.message)}`]
      : describeVerdict(graded, run),
    grade.blank ? ["It gets no points automatically: your teacher decides its mark."] : [],
    [`What to fix: ${advice}`],
    ...(practice ? describePractice(practice) : []),
    section(
      "The commands that build and start your work (see build.log):",
      commands ? [`  ${commands}`] : [],
    ),
    section(
      "Passed over:",
      passedOver.map((line) => `  ${line}`),
    ),
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join("\n")}\n`)
    .join("\n");
}

/** The totals are left out: with a deterministic agent, they would be enough to search for the seed. */
function describeVerdict({ grade: { totals }, fault }: Graded, run: Run): string[] {
  const { escapes, moves } = figuresFor(run);
  const shortfall = chargedMoves(run, totals) > moves ? "used too many moves" : "escaped too few";
  const verdict = passes(run, totals) ? "SUCCESS" : `FAILURE, as your agent ${shortfall}`;
  const cost = `A broken game counts as ${counted(run.maxMoves, "move")}.`;
  return [
    `On the graded mazes, which are secret: ${verdict}.`,
    `Required: ${escapes} of ${counted(run.mazes, "maze")} escaped, within ${moves} moves in all.`,
    ...(fault ? [`A game broke off: ${fault}. ${cost}`] : []),
  ];
}

function describePractice({ totals, fault, losses, lostGames, errors }: Performance): string[][] {
  const { escaped, mazes, moves, broken } = totals;
  const result = `${escaped} of ${counted(mazes, "maze")}, in ${counted(moves, "move")}`;
  const byCause = losses.sorted().map(({ cause, count }) => `  ${count} ${CAUSE_NAMES[cause]}`);
  const retry = lostGames.length > 0 ? ["  getaway judge --retry THIS-FOLDER -- YOUR-WORK"] : [];
  return [
    [`The rest is about practice mazes, which do not count. Your agent escaped ${result}.`],
    broken > 0 ? [`${counted(broken, "game")} broke off, as on ${fault}`] : [],
    section("Losses by cause:", byCause),
    section("Some games to step through:", lostGames.flatMap(describeLostGame)),
    section("To play those mazes again after a change:", retry),
    errors.length > 0 ? ["The end of your standard error is in stderr.txt."] : [],
  ];
}

function section(heading: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [heading, ...lines] : [];
}

function describeLostGame(game: LostGame): string[] {
  const { replay } = game;
  const loss = explainLoss(historyOf(replay), replay.fault);
  const lines = loss ? describeLoss(loss) : replay.fault ? ["The game broke off."] : [];
  return [
    `  getaway replay ${fileOf(game)}   (${describeSetup(replay)})`,
    ...lines.map((line) => `    ${line}`),
  ];
}
