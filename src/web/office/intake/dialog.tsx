/** Asks which game some levels belong to, and what their tiles mean. */
import { useComputed, useSignal } from "@preact/signals";
import { Check } from "lucide";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { counted, printable } from "../../../base/text.js";
import { CELL_KINDS } from "../../../levels/rules/cell-kinds.js";
import { settingFor } from "../../../levels/rules/game.js";
import { cellAt, hasExit } from "../../../levels/rules/map.js";
import { withoutFlags } from "../../state/wording.js";
import { Button, OpenButton } from "../../ui/controls.js";
import { Dialog } from "../../ui/dialog.js";
import { ownColor } from "../draw/palette.js";
import { thumbnailView } from "../draw/scene.js";
import { toMap } from "../stage/camera.js";
import type { Office } from "../office.js";
import { capitalized } from "../editing/meanings.js";
import { Thumbnail } from "../level/thumbnail.js";
import { IGNORE, type Intake, type Outcome, type Question } from "./intake.js";
import { openAll } from "./take-in.js";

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
  const picked = useSignal<{ name: string } | undefined>(undefined);
  const source = useComputed(() => intake.sources.value.at(index.value) ?? intake.sources.value[0]);
  const outcome = useComputed(() => intake.outcomeOf(source.value)).value;
  const sketch = useComputed(() => intake.sketchOf(source.value)).value;
  const questions = intake.questions.value;
  const undecided = intake.undecided.value;
  const kindCount = intake.rules.value.game.kinds.length;

  const pickTile = ({ currentTarget, offsetX, offsetY }: MouseEvent): void => {
    if (!sketch) return;
    const { clientWidth: width, clientHeight: height } = currentTarget as Element;
    const { x, y } = toMap(thumbnailView(sketch, { width, height }), { x: offsetX, y: offsetY });
    const at = cellAt(sketch, { x: Math.floor(x), y: Math.floor(y) }) - kindCount;
    if (at >= 0) picked.value = { name: questions[at].label };
  };
  const open = (): void =>
    openAll(
      office,
      sources.map((each) => intake.outcomeOf(each)),
    );
  const section = ([sort, heading]: [string, string]): VNode[] => {
    const own = questions.filter((it) => it.sort === sort).slice(0, MOST_LISTED);
    const rows = own.map((question, at) => (
      <MeaningRow
        key={question.label}
        intake={intake}
        question={question}
        color={sort === "tile" ? ownColor(kindCount - CELL_KINDS.length + at) : undefined}
        pick={picked.value?.name === question.label ? picked.value : undefined}
      />
    ));
    return rows.length > 0 ? [<h3 key={heading}>{heading}</h3>, ...rows] : [];
  };
  return (
    <Dialog
      title={
        sources.length === 1
          ? `Open ${printable(source.value.name)}`
          : `Open ${sources.length} levels`
      }
      wide
      onClose={() => (office.intake.value = undefined)}
    >
      <div class="intake">
        <div class="look">
          {sketch && (
            <div class="sketch" onClick={pickTile}>
              <Thumbnail map={sketch} />
            </div>
          )}
          {sources.length > 1 && (
            <Choice
              label="Look at"
              names={sources.map(({ name }) => name)}
              at={index.value}
              onPick={(at) => (index.value = at)}
            />
          )}
          <Settings intake={intake} />
        </div>
        {questions.length > 0 && (
          <div class="meanings">{Object.entries(HEADINGS).flatMap(section)}</div>
        )}
      </div>
      <div class="decision">
        <Remark outcome={outcome} undecided={undecided.length} />
        <div class="row">
          <OpenButton label="Add files" onFiles={onFiles} />
          {undecided.length > 0 && (
            <Button label="The rest are empty" onClick={() => intake.dismissRest()} />
          )}
          <Button
            label={sources.length === 1 ? "Open level" : "Open all"}
            icon={Check}
            look="primary"
            idle={sources.length === 1 ? !outcome.level : undecided.length > 0}
            onClick={open}
          />
        </div>
      </div>
    </Dialog>
  );
}

function Remark({
  outcome,
  undecided,
}: {
  readonly outcome: Outcome;
  readonly undecided: number;
}): VNode {
  const { level, fault } = outcome;
  const words = level
    ? `${[`This level has ${level.map.width}×${level.map.height} cells`, ...level.notes].join("; ")}.`
    : undecided > 0 && fault.code.startsWith("unknown-")
      ? `${counted(undecided, "name")} without a meaning${fault.line ? `, as at line ${fault.line}, column ${fault.column}` : ""}.`
      : fault.message;
  return (
    <p class={fault && "fault"} aria-live="polite">
      {capitalized(withoutFlags(words))}
    </p>
  );
}

function Settings({ intake }: { readonly intake: Intake }): VNode {
  const [games, chosen] = [intake.games.value, intake.game.value];
  const isText = intake.sources.value.some(({ text }) => text !== undefined);
  const boxes = [
    [intake.closed, "Leaving the map is no way out", hasExit(settingFor(chosen.game))],
    [intake.pad, "Pad short rows", isText],
  ] as const;
  return (
    <>
      <Choice
        label="Game"
        names={games.map(({ name }) => name)}
        at={games.indexOf(chosen)}
        onPick={(at) => intake.choose(games[at])}
      />
      {boxes.map(
        ([setting, label, applies]) =>
          applies && (
            <label key={label} class="row">
              <input
                type="checkbox"
                checked={setting.value}
                onChange={({ currentTarget }) => (setting.value = currentTarget.checked)}
              />
              {label}
            </label>
          ),
      )}
    </>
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
  /** The tile's colour in the picture, until it has a meaning. */
  readonly color?: string;
  /** A new object each time that the tile is clicked in the picture. */
  readonly pick?: object;
}

function MeaningRow({ intake, question, color, pick }: RowProps): VNode {
  const { sort, label: name, lineFor } = question;
  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (pick) row.current?.querySelector("button")?.focus();
  }, [pick]);
  const chosen = intake.meanings.value.get(name);
  const shown = name === " " ? "space" : printable(name) || "no name";
  return (
    <div ref={row} class="meaning-row" role="group" aria-label={shown} data-picked={!!pick}>
      <p>
        {color && !chosen && <i style={{ background: color }} />}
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
