/** Asks how a game's hero moves, and what its tiles mean. */
import { useComputed, useSignal } from "@preact/signals";
import { Check, Image } from "lucide";
import type { VNode } from "preact";
import { counted, printable } from "../../../base/text.js";
import { EMPTY } from "../../../levels/rules/cell-kinds.js";
import type { Declared, Game } from "../../../levels/rules/game.js";
import { withoutFlags } from "../../state/wording.js";
import { Button, OpenButton } from "../../ui/controls.js";
import { Dialog } from "../../ui/dialog.js";
import { ArtThumbnail } from "../art/views.js";
import { capitalized } from "../editing/meanings.js";
import { type Level, readLevel } from "../level/level.js";
import { UNKNOWN } from "../level/sketch.js";
import type { Office } from "../office.js";
import type { Intake, Row } from "./intake.js";
import { MeaningRow, NumberRow, useLooks } from "./rows.js";
import "../../styles/intake.css";

interface Props {
  readonly office: Office;
  readonly intake: Intake;
  readonly onFiles: (files: File[]) => void;
}

const MOST_ROWS = 300;
/** A colour that neither the cells nor much art have. */
const POINTED = "#ff00e5";
const PICTURE_PIXELS = 1_000_000;

/** 1 for each cell of a level that has a thing which one line decides. */
function cellsOfLine({ files, source, game }: Level, line: number): Uint8Array {
  const kind = game.kinds.length;
  const only = <T extends Declared>(it: T): T => ({
    ...it,
    meaning: it.line === line ? kind : EMPTY,
  });
  const marking: Game = {
    ...game,
    kinds: [...game.kinds, UNKNOWN],
    tiles: new Map(Array.from(game.tiles, ([name, it]) => [name, only(it)])),
    matches: game.matches.map(only),
  };
  return readLevel(files, source, marking).map.cells.map((it) => Number(it === kind));
}

function remarkOn({ game, fault, open, opened }: Intake, level: Level | undefined): string {
  if (!game.value) return "Choose how the hero moves, or add the game's rules file.";
  if (fault.value) return fault.value.message.replace(/^line \d+, column \d+: /, "");
  if (open.value.length > 0) return `${counted(open.value.length, "question")} to go.`;
  if (opened.isShown) return "Undo takes back what you change here.";
  const error = level?.fault?.error;
  const isForLater = ["no-start", "no-end", "no-escapee"].includes(error?.code ?? "");
  return isForLater
    ? "Open it, and place what is missing on the map: a start, or a goal."
    : (error?.message ?? "Look over what was proposed, and open it.");
}

export function IntakeDialog({ office, intake, onFiles }: Props): VNode {
  const [parts, games, game] = [intake.parts.value, intake.games.value, intake.game.value];
  const index = useSignal(0);
  const showsArt = useSignal(true);
  const pointed = useSignal<number | undefined>(undefined);
  const level = useComputed(() => {
    const { source } = intake.parts.value.at(index.value) ?? intake.parts.value.at(0) ?? {};
    return (
      source &&
      readLevel(intake.files.value, source, { ...intake.understood.value, isJoined: false })
    );
  });
  const tint = useComputed(() => {
    const cells = level.value && pointed.value && cellsOfLine(level.value, pointed.value);
    return cells ? { cells, color: POINTED } : undefined;
  }).value;
  const pointAt = ({ line, things = [] }: Row): void => {
    pointed.value = line;
    if (!things[index.peek()]?.length)
      index.value = Math.max(
        0,
        things.findIndex((it) => it.length > 0),
      );
  };
  const looks = useLooks(intake.files.value, intake.pictures.value);
  const rows = intake.rows.value;
  const close = (): void => void (office.intake.value = undefined);
  return (
    <Dialog
      title={`${intake.opened.isShown ? "Meanings in" : "Open"} ${printable(intake.opened.name)}`}
      wide
      onClose={close}
      question={intake.isAnswered.value ? "Close, and discard your answers?" : undefined}
    >
      <div class="intake">
        <div class="look">
          <div class="sketch">
            {level.value && (
              <ArtThumbnail
                level={level.value}
                pictures={showsArt.value ? intake.pictures.value : undefined}
                pixels={PICTURE_PIXELS}
                tint={tint}
              />
            )}
            {intake.pictures.value && (
              <div class="zoom">
                <Button
                  label="The game's art"
                  icon={Image}
                  look="icon"
                  pressed={showsArt.value}
                  onClick={() => (showsArt.value = !showsArt.value)}
                />
              </div>
            )}
          </div>
          {parts.length > 1 && (
            <Choice
              label="Look at"
              names={parts.map(({ source }) => source.title)}
              at={index.value}
              onPick={(at) => (index.value = at)}
            />
          )}
          <Choice
            label="Game"
            names={["Choose…", ...games.map(({ name }) => name)]}
            at={game ? games.indexOf(game) + 1 : 0}
            onPick={(at) => (intake.game.value = games[at - 1])}
          />
          {rows.map((row) => !row.things && <NumberRow key={row.head} intake={intake} row={row} />)}
          {parts.length > 1 && (
            <label class="row">
              <input
                type="checkbox"
                checked={intake.understood.value.isJoined}
                onChange={({ currentTarget }) => (intake.joins.value = currentTarget.checked)}
              />
              These are the rooms of one world
            </label>
          )}
        </div>
        <div class="meanings" onPointerLeave={() => (pointed.value = undefined)}>
          {rows
            .filter(({ things }) => things)
            .slice(0, MOST_ROWS)
            .map((row) => (
              <MeaningRow
                key={row.head}
                intake={intake}
                row={row}
                looks={looks}
                onPoint={() => pointAt(row)}
              />
            ))}
          <details>
            <summary>The game file</summary>
            <pre tabIndex={0}>{intake.rules.value}</pre>
          </details>
        </div>
      </div>
      <div class="decision">
        <p class={intake.fault.value && "fault"} aria-live="polite">
          {capitalized(withoutFlags(remarkOn(intake, level.value)))}
        </p>
        <div class="row">
          <OpenButton label="Add files" onFiles={onFiles} />
          {intake.open.value.some(({ things }) => things) && (
            <Button label="The rest are scenery" onClick={() => intake.dismissRest()} />
          )}
          <Button
            label={intake.opened.isShown ? "Apply" : parts.length === 1 ? "Open level" : "Open all"}
            icon={Check}
            look="primary"
            idle={!intake.isReady.value}
            onClick={() => office.accept(intake)}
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
