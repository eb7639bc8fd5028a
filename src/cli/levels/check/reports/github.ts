/** The results as workflow commands, which GitHub Actions shows as annotations on the levels' files. */
import { existsSync } from "node:fs";
import { parse, relative } from "node:path";
import { printable } from "../../../../base/text.js";
import { roomAt } from "../../../../levels/rules/map.js";
import { spelledAsStored } from "../../../../system/windows.js";
import { printableLines } from "../../../exit.js";
import { note, output, print } from "../../../terminal.js";
import { statsOf } from "../../files/level-folders.js";
import { levelName } from "../named-levels.js";
import { accountOf, type Checked, problemsOf, type Results } from "../result.js";

/** Of each sort, in a step. The rest are only in the log. */
const MOST_SHOWN = 10;

/**
 * The runner obeys a line that starts with `::NAME`, and `##[NAME` anywhere, on both streams. From now on
 * a level's name or its tiles cannot say either: one character is spelled out, in a way that JSON allows too.
 */
export function defuseCommands(): void {
  output.filter = (text) =>
    text
      .replace(/##\[(?=[a-z]{3})/gi, "##\\u005b")
      .replace(/^([^\S\n]*):(?=:[a-z]{3})/gim, "$1\\u003a");
}

export function annotate({ levels, fault }: Results, json = false): void {
  const commands = levels.filter(({ result }) => !result.ok).map(levelCommand);
  const isCut = ["::error", "::warning"].some(
    (sort) => commands.filter((it) => it.startsWith(sort)).length > MOST_SHOWN,
  );
  const cut = `${commands.length} levels did not pass. GitHub shows only the first; the log has all.`;
  if (isCut) commands.push(command("notice", { title: "getaway check" }, cut));
  if (fault !== undefined) commands.push(faultCommand(fault));
  if (commands.length === 0) return;
  const { filter } = output;
  output.filter = (text) => text;
  // Standard output stays JSON.
  (json ? note : print)(commands.join("\n"));
  output.filter = filter;
}

function levelCommand(level: Checked): string {
  const { name, inFile, result, map } = level;
  const [source, line] = result.outcome === "invalid" ? originOf(result.error) : [];
  const points = problemsOf(result).flatMap(({ evidence }) => evidence?.points ?? []);
  const room = map && roomAt(map, points.at(0) ?? map.start)?.name;
  const place = placeOf(fileOf(level, inFile ?? room ?? source), line);
  const title = `${printable(name)}: ${result.outcome}`;
  const sort = result.outcome === "undecided" ? "warning" : "error";
  return command(sort, { ...place, title }, accountOf(level));
}

function faultCommand(fault: string): string {
  const [path = "", line] = originOf(fault);
  const place = existsSync(path) && placeOf(path, line);
  return command("error", { ...place, title: "getaway check" }, fault);
}

/** An error begins with its file or room, unless that is the level's own, and then with its line. A tileset's name is in quotes. */
function originOf(error: string): (string | undefined)[] {
  return /^(?:(?!line \d)([^"]+?): )?(?:line (\d+))?/.exec(error)?.slice(1) ?? [];
}

/** The file of a level or room, where it has one of its own. A folder cannot be annotated, so a room stands for it. */
function fileOf({ path, parts }: Checked, name = ""): string {
  const maps = parts.filter((part) => !/\.(tsx|tsj|tx|tj)$/i.test(part));
  const own = name.split("/").at(-1);
  // LDtk may put a number before the name.
  const isOwn = (stem: string): boolean => stem === own || stem.replace(/^\d{4}-/, "") === own;
  const file = maps.find((part) => isOwn(parse(part).name));
  return file ?? (statsOf(path)?.isDirectory() ? (maps.at(0) ?? path) : path);
}

/** GitHub knows a file by its path from the top of the repository, wherever the step runs. */
function placeOf(path: string, line = "1"): Record<string, string> {
  if (path === "-") return {};
  return {
    file: levelName(relative(process.env.GITHUB_WORKSPACE ?? ".", spelledAsStored(path))),
    line,
  };
}

function command(sort: string, properties: Record<string, string>, message: string): string {
  const pairs = Object.entries(properties).map(
    ([key, value]) => `${key}=${value.replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  return `::${sort} ${pairs.join(",")}::${printableLines(message).replace(/[%\n]/g, encodeURIComponent)}`;
}
