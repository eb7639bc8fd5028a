/** How each course system names the entries of its export. */
import type { Student } from "../maze/formats/grades.js";

/** Whose an entry is. Entries with the same key form one submission. */
export interface Owner extends Student {
  readonly key: string;
  /** For a file, what its author called it. */
  readonly fileName?: string;
  /** Grows with the time of the upload, where the name says. */
  readonly upload?: number;
  /** The date of the attempt as written, where an export holds several. */
  readonly attempt?: string;
  /** Whether the export's zip lists a student's files in the order of their upload. */
  readonly isInUploadOrder?: boolean;
  readonly late?: boolean;
  /** Whether the entry is the system's own note on an attempt. */
  readonly isReceipt?: boolean;
}

/** Whose an entry of a system's export is, if its name fits that system. */
export type OwnerOf = (entryName: string, isFolder: boolean) => Owner | undefined;

/** `NAME[_LATE]_USER_FILEID_FILE`, or `[LATE_]anon_ID_...`; a text or a link has no file id. */
const CANVAS =
  /^(?:(?<anonLate>late_)?anon_(?<anon>[a-z\d]+)|(?<name>.*?)(?<late>_late)?_(?<id>\d+))_(?:(?<upload>\d+)_(?<file>.+)|(?<page>(?:text|link)\.html))$/i;
/** `NAMEUSER_question_QUESTION_FILEID_FILE`. */
const CANVAS_QUIZ = /^((?:(?!_\d+_).)*?)([1-9]\d*)_question_\d+_(\d+)_(.+)$/;
/** `USER-FOLDER - NAME - DATE`, as a folder or in front of ` - FILE`. */
const BRIGHTSPACE = /^(\d+)-\d+ - (.+?) - ((?:(?! - ).)*\b20\d\d\b.*?)(?: - (.+))?$/;
/** `ASSIGNMENT_USERNAME_attempt_DATE_FILE`. The receipt of an attempt ends in `DATE.txt`. */
const BLACKBOARD = /^(.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$/;
/** `NAME_ID_assignsubmission_PLUGIN`, as a folder or in front of `_FILE`. A team has its group's name and id, or none. */
const MOODLE = /^(.*?)(?:_(\d+))?_assignsubmission_[a-z\d]+(?:_(.*))?$/i;
const GRADESCOPE = /^submission_(\d+)$/;
/** The file that names the students of a Gradescope export. */
export const GRADESCOPE_INDEX = "submission_metadata.yml";

export const COURSE_SYSTEMS: Readonly<Record<string, OwnerOf>> = {
  Moodle(entryName) {
    const [found, name, id = "", fileName] = MOODLE.exec(entryName) ?? [];
    return found ? { key: `${name}_${id}`, name, id, fileName, isInUploadOrder: true } : undefined;
  },
  Gradescope(entryName) {
    const [key, id] = GRADESCOPE.exec(entryName.replace(/\.zip$/i, "")) ?? [];
    return key ? { key, name: key, id } : undefined;
  },
  Brightspace(entryName) {
    const [found, id, name, attempt, fileName] = BRIGHTSPACE.exec(entryName) ?? [];
    return found ? { key: id, name, id, fileName, attempt, upload: timeOf(attempt) } : undefined;
  },
  Blackboard(entryName) {
    const [found, key, attempt, fileName] = BLACKBOARD.exec(entryName) ?? [];
    if (!found) return undefined;
    const [id, upload] = [key.replace(/.*_/, ""), Number(attempt.replaceAll("-", ""))];
    return { key, name: id, id, fileName, attempt, upload, isReceipt: !fileName };
  },
  Canvas: (entryName, isFolder) =>
    isFolder ? undefined : (fromQuiz(entryName) ?? fromAssignment(entryName)),
};

function fromAssignment(entryName: string): Owner | undefined {
  const groups: Partial<Record<string, string>> | undefined = CANVAS.exec(entryName)?.groups;
  if (!groups) return undefined;
  const { anon = "", name = `anon_${anon}`, id = anon, upload = "0", file, page } = groups;
  const late = Boolean(groups.late ?? groups.anonLate);
  return { key: `${name}_${id}`, name, id, fileName: file ?? page, upload: Number(upload), late };
}

function fromQuiz(entryName: string): Owner | undefined {
  const [found, name, id, upload, fileName] = CANVAS_QUIZ.exec(entryName) ?? [];
  if (!found) return undefined;
  return { key: `${name}_${id}`, name: name || id, id, fileName, upload: Number(upload) };
}

/** Reads a date such as `Mar 3, 2026 1005 AM`, whose time has lost its colon. */
function timeOf(date: string): number | undefined {
  const [, day, hour, minute, half = ""] =
    /^(.*\d{4}.*?) (\d\d?)[:_]?(\d\d)\s?([AP]M)?\b/i.exec(date) ?? [];
  // Day and month cannot be told apart where both are numbers.
  if (!/^\d{4}-|[a-z]{3}/i.test(day ?? "")) return undefined;
  return Date.parse(`${day} ${hour}:${minute} ${half} UTC`) || undefined;
}

/** The student whom a Blackboard receipt names on its first line, as in `Name: Jo Doe (jdoe)`. */
export function studentOnReceipt(text: string): Student | undefined {
  const [found, name, id] = /^[^:\n]+: *(.+) \(([^()\n]+)\)\s*?$/m.exec(text.split("\n")[0]) ?? [];
  return found ? { name, id } : undefined;
}

/**
 * To a name that the student has uploaded before, Canvas adds `-1` to `-7` and after that a UUID.
 * A browser adds ` (1)`.
 */
export function withoutUploadCount(fileName: string): string {
  return fileName.replace(
    /(?<=.)(-\d{1,2}|-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}| ?\(\d+\))+(?=(\.\w+)*$)/,
    "",
  );
}

/**
 * GitHub Classroom calls each repository `ASSIGNMENT-LOGIN`, and clones them into
 * `ASSIGNMENT-submissions`. Gives the part before the login, if the folders have one.
 */
export function assignmentPrefix(
  classFolder: string,
  folders: readonly string[],
): string | undefined {
  const parts = folders[0]?.split("-").slice(0, -1) ?? [];
  const shared =
    folders.length > 1
      ? parts.map((_, drop) => `${parts.slice(0, parts.length - drop).join("-")}-`)
      : [];
  const stated = /^(.+-)submissions$/.exec(classFolder)?.slice(1) ?? [];
  return [...stated, ...shared].find((prefix) => folders.every((name) => name.startsWith(prefix)));
}
