/** Asks which game some levels belong to, and what their tiles mean. */
import { useComputed, useSignal } from "@preact/signals";
import { Check } from "lucide";
import type { VNode } from "preact";
import { counted, printable } from "../../../base/text.js";
import { withoutFlags } from "../../state/wording.js";
import { Button, OpenButton } from "../../ui/controls.js";
import { Dialog } from "../../ui/dialog.js";
import type { Office } from "../office.js";
import { capitalized } from "../editing/meanings.js";
import { Thumbnail } from "../level/thumbnail.js";
import { IGNORE, type Intake, type Question } from "./intake.js";
import { readLevel } from "../level/level.js";

interface IntakeProps {
  readonly office: Office;
  readonly intake: Intake;
  readonly onFiles: (files: File[]) => void;
}

const HEADINGS: Readonly<Record<Question["sort"], string>> = {
  tile: "What does each tile mean?",
  object: "What does each object mean?",
  trait: "What do the marks on the tiles mean?",
};
/** Of each sort. */
const MOST_LISTED = 200;

export function IntakeDialog({ office, intake, onFiles }: IntakeProps): VNode {
  const sources = intake.sources.value;
  const index = useSignal(0);
  const level = useComputed(() => {
    const source = intake.sources.value.at(index.value) ?? intake.sources.value.at(0);
    return source && readLevel(intake.result.value, source);
  }).value;
  const [games, game] = [intake.games.value, intake.game.value];
  const questions = intake.questions.value;
  const undecided = intake.undecided.value;
  const section = ([sort, heading]: [string, string]): VNode[] => {
    const own = questions.filter((it) => it.sort === sort).slice(0, MOST_LISTED);
    const rows = own.map((it) => <MeaningRow key={it.label} intake={intake} question={it} />);
    return rows.length > 0 ? [<h3 key={heading}>{heading}</h3>, ...rows] : [];
  };
  const remark = !game
    ? "Choose how the hero moves, or add the game's rules file."
    : undecided.length > 0
      ? `${counted(undecided.length, "name")} without a meaning.`
      : capitalized(withoutFlags(level?.fault?.error.message ?? "it reads as shown."));
  return (
    <Dialog
      title={`Open ${printable(intake.name)}`}
      wide
      onClose={() => (office.intake.value = undefined)}
    >
      <div class="intake">
        <div class="look">
          <div class="sketch">{level && <Thumbnail map={level.map} />}</div>
          {sources.length > 1 && (
            <Choice
              label="Look at"
              names={sources.map(({ title }) => title)}
              at={index.value}
              onPick={(at) => (index.value = at)}
            />
          )}
          <Choice
            label="Game"
            names={["Choose…", ...games.map(({ name }) => name)]}
            at={game ? games.indexOf(game) + 1 : 0}
            onPick={(at) => intake.choose(games[at - 1])}
          />
        </div>
        {questions.length > 0 && (
          <div class="meanings">{Object.entries(HEADINGS).flatMap(section)}</div>
        )}
      </div>
      <div class="decision">
        <p aria-live="polite">{remark}</p>
        <div class="row">
          <OpenButton label="Add files" onFiles={onFiles} />
          {undecided.length > 0 && (
            <Button label="The rest are empty" onClick={() => intake.dismissRest()} />
          )}
          <Button
            label={sources.length === 1 ? "Open level" : "Open all"}
            icon={Check}
            look="primary"
            idle={!game || undecided.length > 0}
            onClick={() => intake.accept()}
          />
        </div>
      </div>
    </Dialog>
  );
}

interface ChoiceProps {
  readonly label: string;
  readonly names: readonly string[];
  readonly at: number;
  readonly onPick: (at: number) => void;
}

function Choice({ label, names, at, onPick }: ChoiceProps): VNode {
  return (
    <label class="choice">
      {label}
      <select value={at} onChange={({ currentTarget }) => onPick(currentTarget.selectedIndex)}>
        {names.map((name, index) => (
          <option key={index} value={index}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

interface RowProps {
  readonly intake: Intake;
  readonly question: Question;
}

function MeaningRow({ intake, question }: RowProps): VNode {
  const { sort, label: name, lineFor } = question;
  const chosen = intake.meanings.value.get(name);
  const shown = name === " " ? "space" : printable(name) || "no name";
  return (
    <div class="meaning-row" role="group" aria-label={shown}>
      <p>
        <code>{shown}</code>
      </p>
      {lineFor === undefined ? (
        <small class="fault">Rules cannot hold this name. Rename it in the level.</small>
      ) : (
        <div class="row">
          {[...intake.words.value, ...(sort === "trait" ? [IGNORE] : [])].map((word) => (
            <Button
              key={word}
              label={capitalized(word)}
              pressed={word === chosen}
              onClick={() => intake.decide([name], word === chosen ? undefined : word)}
            />
          ))}
        </div>
      )}
    </div>
  );
}
