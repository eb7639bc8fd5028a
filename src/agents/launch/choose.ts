/** Chooses the agent among the programs of some work: the latest that speaks the protocol. */
import { posix } from "node:path";
import { InputError } from "../../base/errors.js";
import { printable } from "../../base/text.js";
import type { Program } from "../../system/process/start.js";
import { audition, type TimeLimits } from "./audition.js";
import { Build } from "./build.js";
import { type Confinement, hasProgram } from "./confinement.js";
import { candidatesIn, familyOf, looksLikeAgent, rankOfName } from "./recipe/candidates.js";
import { languageOf } from "./recipe/file-kinds.js";
import type { Words } from "./recipe/languages.js";
import type { Recipe } from "./recipe/recipe.js";
import { listOf, noProgram, obstacleIn, otherFiles } from "./unread.js";
import { uploadOf } from "./work/uploads.js";
import { labelOf, type Work, type WorkFile } from "./work/work.js";

const MOST_TRIALS = 30;
/** Files that were copied or unpacked together have times within this of each other. */
const SAME_TIME_MILLISECONDS = 60_000;

export interface ChoiceOptions extends Confinement, TimeLimits {
  /** Whether even a program without a rival is tried, to find what it lacks. */
  readonly alwaysTry?: boolean;
  /** Picks out the file to start, if the user named one. */
  readonly only?: (entry: WorkFile) => boolean;
  /** Words to put after the program's own. */
  readonly args?: Words;
}

/** What came of building and starting one program. */
export interface Trial {
  readonly recipe: Recipe;
  /** The path of its entry, or of what `make` made. */
  readonly name: string;
  readonly build: Build;
  /** Why it does not play. The code is `protocol` if it started but broke the protocol. */
  readonly error?: InputError;
}

export type Choice = {
  /** Every trial. All copies have been removed but that of a program that is to play. */
  readonly trials: readonly Trial[];
} & (
  | { readonly chosen: Trial; readonly program: Program }
  | { readonly chosen?: Trial; readonly error: InputError }
);

/** A program that starts but breaks the protocol still plays, if there is none better. */
export async function choose(work: Work, options: ChoiceOptions): Promise<Choice> {
  const trials: Trial[] = [];
  let kept: Build | undefined;
  try {
    const chosen = await search(work, options, trials);
    const { error, build, recipe } = chosen;
    if (error && error.code !== "protocol") return { trials, chosen, error };
    const program = build.program([...(recipe.start ?? []), ...(options.args ?? [])]);
    kept = build;
    return { trials, chosen, program };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { trials, error };
  } finally {
    for (const { build } of trials) if (build !== kept) build.workspace.remove();
  }
}

async function search(work: Work, options: ChoiceOptions, trials: Trial[]): Promise<Trial> {
  const { only = () => true, alwaysTry } = options;
  const uploads = [...candidatesIn(work, (name) => hasProgram(options, name))];
  const all = uploads.flatMap(({ groups }) => groups.flat()).filter(({ entry }) => only(entry));
  const isPlain = all.length === 1 && !alwaysTry && (!!options.only || isOnlyHope(all[0], work));
  for (const { upload, groups } of uploads) {
    for (const group of groups) {
      const tried = trials.length;
      for (const recipe of group.filter(({ entry }) => only(entry))) {
        if (trials.length >= MOST_TRIALS)
          throw cannotChoose(all.map(({ entry }) => labelOf(entry)));
        trials.push(...(await tryOut(recipe, options, isPlain)));
      }
      const players = trials.slice(tried).filter(({ error }) => !error);
      if (players.length === 0) continue;
      const player = bestOf(players);
      // Work that could not be tried here may be the real agent, so an older one must not stand in.
      const obstacle = obstacleIn(work.filter((file) => uploadOf(file) > upload));
      if (obstacle) throw obstacle;
      return (
        trials.find((trial) => isHeldUp(trial) && !leadsTo(trial.recipe, player.recipe.entry)) ??
        player
      );
    }
  }
  return leastBad(trials, work);
}

/** Whether a program is the agent even if it does not play. */
function isOnlyHope(recipe: Recipe, work: Work): boolean {
  return !obstacleIn(work) && (looksLikeAgent(recipe) || otherFiles(work, recipe).length === 0);
}

/** Whether it may well be the agent, but this machine cannot run it. */
function isHeldUp({ recipe, error }: Trial): boolean {
  return !!error && /^(no-|file$)/.test(error.code) && looksLikeAgent(recipe);
}

/** Whether a recipe is only another way to start a file, as a run file is, and no agent in its own right. */
function leadsTo(recipe: Recipe, file: WorkFile): boolean {
  const { entry, uses } = recipe;
  const isAgent = languageOf(entry.path) && looksLikeAgent({ ...recipe, uses: [entry] });
  return entry === file || (uses.includes(file) && !isAgent);
}

async function tryOut(recipe: Recipe, options: ChoiceOptions, isPlain: boolean): Promise<Trial[]> {
  const build = new Build(recipe, options);
  let starts: Words[];
  try {
    starts = await build.follow();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const others =
      recipe.narrower && error.code !== "file" ? await tryOut(recipe.narrower, options, false) : [];
    const why = versionsThatClash(recipe, error) ?? error;
    return [{ recipe, name: labelOf(recipe.entry), build, error: why }, ...others];
  }
  const trials: Trial[] = [];
  for (const start of starts.slice(0, MOST_TRIALS)) {
    const program = build.program([...start, ...(options.args ?? [])]);
    const error =
      isPlain && starts.length === 1 ? undefined : await audition(program, recipe.files, options);
    const name = recipe.start
      ? labelOf(recipe.entry)
      : printable(posix.join(recipe.folder, start[0]));
    trials.push({ recipe: { ...recipe, start }, name, build, error });
  }
  return trials;
}

/** If we linked two versions of a helper together, the failed build is our doing. */
function versionsThatClash(
  { route, uses }: Recipe,
  { message }: InputError,
): InputError | undefined {
  if (route !== "source" || !/multiple definition|duplicate symbol/.test(message)) return undefined;
  const sources = uses.filter(({ path }) => languageOf(path));
  const versions = sources.filter((a) =>
    sources.some((b) => a !== b && familyOf(a.path) === familyOf(b.path)),
  );
  return versions.length > 0 ? cannotChoose(versions.map(labelOf)) : undefined;
}

/** The one to grade among programs of the same upload that all play. Throws if it could be any. */
function bestOf(players: readonly Trial[]): Trial {
  const isBeaten = (trial: Trial): boolean => players.some((other) => beats(other, trial));
  const [best, ...rivals] = players.filter((trial) => !isBeaten(trial));
  if (best && rivals.every((rival) => isCopy(rival, best))) return best;
  throw cannotChoose(players.map(({ name }) => name));
}

function beats(a: Trial, b: Trial): boolean {
  const [own, other] = [a.recipe.entry, b.recipe.entry];
  if (own === other) return rankOfName(a.name) < rankOfName(b.name);
  if (a.recipe.uses.includes(other)) return !b.recipe.uses.includes(own);
  const isVersion = familyOf(own.path) === familyOf(other.path);
  return isVersion && lastChange(a) - lastChange(b) > SAME_TIME_MILLISECONDS;
}

function lastChange({ recipe }: Trial): number {
  return Math.max(...recipe.uses.map(({ modified }) => modified?.getTime() ?? 0));
}

function isCopy({ recipe: a }: Trial, { recipe: b }: Trial): boolean {
  const isInOther = ({ bytes }: WorkFile): boolean =>
    b.uses.some((file) => file.bytes.equals(bytes));
  return a.entry !== b.entry && a.uses.every(isInOther);
}

function cannotChoose(names: readonly string[]): InputError {
  return new InputError(
    "ambiguous",
    `cannot choose the program between ${listOf([...new Set(names)])}`,
  );
}

/** Nothing plays. This is the trial that best says why, if any was the agent at all. */
function leastBad(trials: readonly Trial[], work: Work): Trial {
  const obstacle = obstacleIn(work);
  if (obstacle) throw obstacle;
  const hopes = trials.filter(
    ({ recipe, error }) =>
      isOnlyHope(recipe, work) || (error?.code === "build" && recipe.route === "source"),
  );
  const first =
    hopes.find(isHeldUp) ?? hopes.find(({ recipe }) => looksLikeAgent(recipe)) ?? hopes.at(0);
  if (!first) throw noProgram(work);
  // A run file that fails for want of its program says less than the compiler does.
  const isCause = ({ recipe, error }: Trial): boolean =>
    error?.code === "build" && first.recipe.uses.includes(recipe.entry);
  return (first.error?.code === "protocol" && trials.find(isCause)) || first;
}
