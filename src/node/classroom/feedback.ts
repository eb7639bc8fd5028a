/** A folder for each student. It names no classmate, so it can be handed back as it is. */
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { counted, printable } from "../../base/text.js";
import type { Student } from "../../maze/formats/grades.js";
import { makeReplay } from "../../maze/formats/replay.js";
import { describeSetup } from "../../maze/formats/setup.js";
import { CAUSE_NAMES, describeLoss, explainLoss } from "../../maze/judging/loss.js";
import type { Run } from "../../maze/judging/run.js";
import { historyOf } from "../../maze/referee/history.js";
import { onFile } from "../files/errors.js";
import { checkWritableIn } from "../files/overwrite.js";
import { writeText } from "../files/write.js";
import { adviceOnRefusal } from "./advice.js";
import type { Graded } from "./grader.js";
import type { LostGame } from "./performance.js";
import type { Submission } from "./submissions.js";

const SUMMARY = "feedback.txt";
const OUR_FILES = /^(feedback\.txt|build\.log|stderr\.txt|lost-\d+\.json)$/;
const MOST_NAME_LENGTH = 60;

export class Feedback {
  private readonly folders = new Map<Student, string>();

  /** Takes the whole class, so that every shard gives a student the same folder. Checks that each can be written. */
  constructor(
    root: string,
    submissions: readonly Submission[],
    private readonly run: Run,
  ) {
    const taken = new Set<string>();
    for (const student of submissions.flatMap(({ students }) => students)) {
      const { name, id } = student;
      const wanted = (name.endsWith(id) ? [name] : [name, id]).map(asFileName).join("_");
      let folder = wanted;
      // Some file systems ignore case.
      for (let count = 2; taken.has(folder.toLowerCase()); count++) folder = `${wanted}_${count}`;
      taken.add(folder.toLowerCase());
      checkWritableIn(join(root, folder), (file) => OUR_FILES.test(file));
      this.folders.set(student, join(root, folder));
    }
  }

  has({ students }: Submission): boolean {
    return students.every((student) => existsSync(join(this.folders.get(student) ?? "", SUMMARY)));
  }

  write({ students }: Submission, graded: Graded): void {
    const { performance, buildLog } = graded;
    const files = Object.entries({
      "build.log": buildLog || "Nothing was built.\n",
      "stderr.txt": performance.errors.map((line) => `${line}\n`).join(""),
      ...Object.fromEntries(
        performance.lostGames.map((game) => [fileOf(game), makeReplay(game.replay)]),
      ),
    });
    const summary = summarise(graded, this.run);
    for (const student of students) {
      const folder = this.folders.get(student) ?? "";
      onFile("write", folder, () => {
        const old = existsSync(folder) ? readdirSync(folder) : [];
        for (const name of old) if (OUR_FILES.test(name)) rmSync(join(folder, name));
      });
      for (const [name, text] of files) writeText(join(folder, name), text);
      // Last, since it marks the folder as whole.
      writeText(join(folder, SUMMARY), `Feedback for ${printable(student.name)}\n\n${summary}`);
    }
  }
}

function asFileName(text: string): string {
  const safe = printable(text).replace(/[\\/:*?"<>|]|^[.-]/g, "_");
  return [...safe].slice(0, MOST_NAME_LENGTH).join("");
}

function fileOf({ seed }: LostGame): string {
  return `lost-${seed}.json`;
}

function summarise({ grade, performance, commands, refusal }: Graded, run: Run): string {
  const { totals, finished } = grade;
  const advice = refusal ? adviceOnRefusal(refusal) : grade.advice;
  const { fault, losses, lostGames, errors } = performance;
  const result = `Your agent escaped ${totals.escaped} of ${counted(run.mazes, "maze")}, in ${counted(totals.moves, "move")}.`;
  const early = finished ? [] : [`Its run ended early, after ${counted(totals.mazes, "game")}.`];
  const byCause = losses.sorted().map(({ cause, count }) => `  ${count} ${CAUSE_NAMES[cause]}`);
  const section = (heading: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [heading, ...lines] : [];
  const paragraphs = [
    refusal ? [`Your work could not be run: ${printable(refusal.message)}`] : [result, ...early],
    [`What to fix: ${advice || "Nothing went wrong. To rank higher, escape in fewer moves."}`],
    totals.broken > 0 ? [`${counted(totals.broken, "game")} broke off, first on ${fault}`] : [],
    section("Losses by cause:", byCause),
    section("Some games to step through:", lostGames.flatMap(describeLostGame)),
    section(
      "The commands that build and start your work (see build.log):",
      commands ? [`  ${commands}`] : [],
    ),
    errors.length > 0 ? ["The end of your standard error is in stderr.txt."] : [],
    lostGames.length > 0
      ? [
          "To play those mazes again after a change:",
          "  getaway judge --retry THIS-FOLDER -- YOUR-WORK",
        ]
      : [],
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join("\n")}\n`)
    .join("\n");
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
