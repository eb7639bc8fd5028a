import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readHandIn } from "../../src/node/classroom/hand-in.js";
import { readClass } from "../../src/node/classroom/submissions.js";
import { scratch } from "../support/cli.js";
import { downloaded, zipped } from "../support/files.js";

/** Each student as `name|id|files`, or with the reason in place of the files. */
async function studentsIn(path) {
  const lines = [];
  for (const submission of (await readClass(path)).submissions) {
    const { recipe } = await readHandIn(submission, {});
    const files = recipe.files?.filter(({ kind }) => kind === "file").map((file) => file.path);
    const work = files?.sort().join() ?? recipe.message;
    lines.push(...submission.students.map(({ name, id }) => `${name}|${id}|${work}`));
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
      ...empty("anon_x9Yz1_54_agent.py", "three_3_text.html", "index.html", "rubric.pdf"),
      "four_4_55_hw-1.zip": zipped({ "a/b.py": "" }),
    },
    [
      "anon_x9Yz1|x9Yz1|agent.py",
      "four|4|a/b.py",
      "one|1|agent.py,my_helper.py",
      "three|3|no source file, Makefile or run file was found: there is only text.html",
      "two|2|7_8_bot.js",
    ],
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
    "two|two|its zip has a path that leads outside its folder",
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
