/** How each course system names the entries of its export. */
import type { Student } from "../../maze/formats/grades.js";

/** Whose an entry is. Entries with the same key form one submission. */
export interface Owner extends Student {
  readonly key: string;
  /** For a file, what its author called it. */
  readonly fileName?: string;
  /** Grows with the time of the upload, where the system says. */
  readonly upload?: number;
  readonly late?: boolean;
}

export interface CourseSystem {
  readonly name: string;
  ownerOf(entryName: string, isFolder: boolean): Owner | undefined;
}

/** `NAME[_LATE]_USER_FILEID_FILE`, or `[LATE_]anon_ID_...`; a text or a link has no file id. */
const CANVAS =
  /^(?:(?:late_)?anon_([a-z\d]+)|(.*?)(?:_late)?_(\d+))_(?:(\d+)_(.+)|((?:text|link)\.html))$/i;
/** `NAME_ID_assignsubmission_PLUGIN`, as a folder or in front of `_FILE`. The default team has no id. */
const MOODLE = /^(.*?)(?:_(\d+))?_assignsubmission_[a-z\d]+(?:_(.*))?$/i;
const GRADESCOPE = /^submission_(\d+)$/;
/** The file that names the students of a Gradescope export. */
export const GRADESCOPE_INDEX = "submission_metadata.yml";

export const COURSE_SYSTEMS: readonly CourseSystem[] = [
  {
    name: "Moodle",
    ownerOf(entryName) {
      const [, name, id = "", fileName] = MOODLE.exec(entryName) ?? [];
      return name === undefined ? undefined : { key: `${name}_${id}`, name, id, fileName };
    },
  },
  {
    name: "Gradescope",
    ownerOf(entryName) {
      const [, id] = GRADESCOPE.exec(entryName.replace(/\.zip$/i, "")) ?? [];
      return id === undefined
        ? undefined
        : { key: `submission_${id}`, name: `submission_${id}`, id };
    },
  },
  {
    name: "Canvas",
    ownerOf(entryName, isFolder) {
      const [
        found,
        anonymous,
        name = `anon_${anonymous}`,
        id = anonymous,
        upload = "0",
        file,
        page,
      ] = CANVAS.exec(entryName) ?? [];
      if (!found || isFolder) return undefined;
      const late = /^LATE_anon_/.test(entryName) || entryName.startsWith(`${name}_LATE_`);
      return {
        key: `${name}_${id}`,
        name,
        id,
        fileName: file ?? page,
        upload: Number(upload),
        late,
      };
    },
  },
];

/** Canvas adds `-1`, `-2` and so on to a name that the student has uploaded before. */
export function withoutUploadCount(fileName: string): string {
  return fileName.replace(/(?<=.)-\d{1,2}(?=(\.\w+)*$)/, "");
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
