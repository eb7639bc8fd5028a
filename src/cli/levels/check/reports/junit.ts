/** The results as JUnit XML, with what GitLab, Jenkins and the actions for GitHub read of it. */
import { printable } from "../../../../base/text.js";
import { element, escapeXml } from "../../../../levels/pictures/svg.js";
import { printableLines } from "../../../exit.js";
import { levelName } from "../named-levels.js";
import { accountOf, type Checked, remarkOn, type Results, Tally } from "../result.js";

const SUITE = "getaway check";

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';

export const JUNIT_START = `${DECLARATION}<testsuites name="${SUITE}"`;

/** What gives the command an exit code other than 0 is a failure or an error, and never skipped. */
const TAGS = { passed: "system-out", failed: "failure", undecided: "error", invalid: "error" };

export function makeJunit({ levels, notes, fault }: Results): string {
  const cases = [...levels.map(levelCase), ...(fault === undefined ? [] : [faultCase(fault)])];
  const { passed, failed } = new Tally(levels).counts;
  const totals = {
    name: SUITE,
    tests: cases.length,
    failures: failed,
    errors: cases.length - passed - failed,
    time: levels.reduce((sum, { seconds }) => sum + seconds, 0).toFixed(3),
  };
  const remarks = notes.length > 0 ? [element("system-err", {}, [text(notes.join("\n"))])] : [];
  const suite = element("testsuite", { ...totals, skipped: 0 }, lines([...cases, ...remarks]));
  return `${DECLARATION}${element("testsuites", totals, lines([suite]))}\n`;
}

/** Jenkins cuts a class's name at its dots, so the level's goes into `name` alone. */
function levelCase(level: Checked): string {
  const { name, path, result, seconds } = level;
  const about = !result.ok && { type: result.outcome, message: remarkOn(result) };
  const file = printable(levelName(path));
  return element(
    "testcase",
    { classname: "levels", name: printable(name), file, time: seconds.toFixed(3) },
    [element(TAGS[result.outcome], { ...about }, [text(accountOf(level))])],
  );
}

function faultCase(fault: string): string {
  return element("testcase", { classname: SUITE, name: "every level is checked", time: 0 }, [
    element("error", { type: "unfinished", message: printable(fault) }, [text(fault)]),
  ]);
}

/** XML has no way to write most control characters. */
function text(content: string): string {
  return escapeXml(printableLines(content));
}

function lines(children: readonly string[]): string[] {
  return ["\n", ...children.map((child) => `${child}\n`)];
}
