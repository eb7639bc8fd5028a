import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readHandIn } from "../../src/grading/hand-in.js";
import { readClass } from "../../src/grading/submissions.js";
import { scratch } from "../support/cli.js";
import { downloaded, zipped } from "../support/files.js";

/** Each student as `name|id|files`, or with the reason in place of the files. */
async function studentsIn(path) {
  const lines = [];
  for (const submission of (await readClass(path)).submissions) {
    const { work } = await readHandIn(submission);
    const files =
      work instanceof Error
        ? [work.message]
        : work.filter(({ kind }) => kind === "file").map((file) => file.path);
    const rest = `${files.sort().join()}${submission.late ? "|late" : ""}`;
    lines.push(...submission.students.map(({ name, id }) => `${name}|${id}|${rest}`));
  }
  return lines.sort();
}

const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));
const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

const GRADESCOPE_INDEX = `---
submission_31:
  :submitters:
  - :name: "Student \\xC9"
    :sid: '007'
    :email: e@example.com
  - :name: !binary |-
      w4lsw6h2ZQ==
    :sid:
    :email: f@example.com
  :created_at: &1 2025-01-01 10:00:00.000000000 Z
  :history:
  - :created_at: *1
`;

const EXPORTS = {
  Canvas: [
    {
      ...empty("one_1_51_agent-2.py", "one_1_52_my_helper-1.py", "two_LATE_2_53_7_8_bot.js"),
      ...empty("LATE_anon_x9Yz1_54_agent.py", "three_3_text.html", "index.html", "rubric.pdf"),
      ...empty("five_5_56_agent-3f2b8c1e-9a4d-4e7b-8c21-5d6f7a8b9c0d.py", "five_5_57_weights.csv"),
      "four_4_55_hw-1.zip": zipped({ "a/b.py": "" }),
    },
    [
      "anon_x9Yz1|x9Yz1|agent.py|late",
      "five|5|agent.py,weights.csv",
      "four|4|a/b.py,hw.zip",
      "one|1|agent.py,my_helper.py",
      "three|3|text.html",
      "two|2|7_8_bot.js|late",
    ],
  ],
  "a Canvas quiz": [
    empty(
      "doe_jo1001_question_77_501_agent.py",
      "doe_jo1001_question_78_502_b_1_2_c.py",
      "o-neil_al1002_question_77_503_agent-1.py",
    ),
    ["doe_jo|1001|agent.py,b_1_2_c.py", "o-neil_al|1002|agent.py"],
  ],
  Brightspace: [
    empty(
      "501-77 - Jo Doe - Mar 3, 2026 1005 AM/a.py",
      "501-77 - Jo Doe - Mar 3, 2026 105 PM/b.py",
      "502-77 - Al - Bo - 3 March, 2026 905 AM - a - b.py",
      "503-77 - Cy - 03.04.2026 1005/a.py",
      "index.html",
    ),
    ["Al - Bo|502|a - b.py", "Cy|503|03.04.2026 1005/a.py", "Jo Doe|501|a.py,b.py"],
  ],
  Blackboard: [
    {
      "HW_3_j_doe_attempt_2026-03-03-10-05-00.txt": "Name: Jo Doe (j_doe)\r\nAssignment: HW_3\r\n",
      ...empty(
        "HW_3_j_doe_attempt_2026-03-03-10-05-00_a.py",
        "HW_3_j_doe_attempt_2026-03-04-09-00-00_b_c.py",
      ),
      ...empty("HW_3_123_attempt_2026-03-03-10-05-00_a.py"),
      "HW_3_al_attempt_2026-03-03-10-05-00.txt": "Name: Al Bo (al)\n",
    },
    ["123|123|a.py", "Al Bo|al|", "Jo Doe|j_doe|a.py,b_c.py"],
  ],
  "Moodle, with folders": [
    empty(
      "E\u0301le\u0300ve Un_21_assignsubmission_file/a.py",
      "E\u0301le\u0300ve Un_21_assignsubmission_onlinetext/onlinetext.html",
      "Same Name_22_assignsubmission_file_/a.py",
      "Same Name_23_assignsubmission_file_/a.py",
      "__MACOSX/._a.py",
    ),
    ["Same Name|22|a.py", "Same Name|23|a.py", "Élève Un|21|a.py,onlinetext.html"],
  ],
  "Moodle, without folders": [
    empty(
      "A B_21_assignsubmission_file_my_a.py",
      "A B_21_assignsubmission_file_b.txt",
      "Thumbs.db",
    ),
    ["A B|21|b.txt,my_a.py"],
  ],
  Gradescope: [
    {
      ...empty("submission_31/a.py", "submission_32/a.py"),
      "submission_metadata.yml": GRADESCOPE_INDEX,
    },
    ["Student É|007|a.py", "submission_32|32|a.py", "Élève|f@example.com|a.py"],
  ],
  "GitHub Classroom": [
    empty("hw-3-ann-b/a.py", "hw-3-ann-b/.git/b.py", "hw-3-al/a.py", "classroom_roster.csv"),
    ["hw-3-al|al|a.py", "hw-3-ann-b|ann-b|a.py"],
  ],
};

test.each(Object.entries(EXPORTS))(
  "%s reads the same zipped, unzipped or wrapped",
  async (_, [files, students]) => {
    for (const packed of [files, within("export", files)]) {
      expect(await studentsIn(downloaded(packed))).toEqual(students);
      expect(await studentsIn(join(scratch({ "a.ZIP": zipped(packed) }), "a.ZIP"))).toEqual(
        students,
      );
    }
  },
);

test("a class of one is not taken for a wrapper", async () => {
  expect(await studentsIn(downloaded(empty("one/a.py", "one/docs/b.txt")))).toEqual([
    "one|one|a.py,docs/b.txt",
  ]);
  expect(await studentsIn(downloaded(empty("hw-submissions/hw-a-b/a.py")))).toEqual([
    "hw-a-b|a-b|a.py",
  ]);
});

test("a path that leads outside is one student's fault", async () => {
  const zip = zipped(empty("one/a.py", "two/../../a.py", "../b.py"));
  expect(await studentsIn(join(scratch({ "a.zip": zip }), "a.zip"))).toEqual([
    "one|one|a.py",
    "two|two|its archive has a path that leads outside its folder",
  ]);
});

test.skipIf(process.platform !== "linux")("Latin-1 names are used", async () => {
  const root = scratch();
  const latin1 = (path) => Buffer.from(join(root, path), "latin1");
  mkdirSync(latin1("élève"));
  for (const path of ["élève/é.py", "è.py"]) writeFileSync(latin1(path), "");
  expect(await studentsIn(root)).toEqual(["è.py|è.py|è.py", "élève|élève|é.py"]);
});

test("a damaged index is refused, rather than the names lost", async () => {
  const root = scratch({ "submission_1/a.py": "", "submission_metadata.yml": "a: [" });
  await expect(readClass(root)).rejects.toThrow(/cannot read submission_metadata.yml: .* line 1/);
});
