/** A game from outside: the true maze beside what its player knew. */
import type { VNode } from "preact";
import { useCallback } from "preact/hooks";
import { counted, printable } from "../../../base/text.js";
import { makeReply, parseReply } from "../../../maze/protocol/reply.js";
import type { Size } from "../../state/numbers.js";
import { Canvas } from "../../ui/canvas.js";
import { Stat } from "../../ui/controls.js";
import type { Pen } from "../../ui/pen.js";
import { StepList } from "../../ui/step-list.js";
import { Transport } from "../../ui/transport.js";
import { drawMind, drawTruth } from "../draw/boards.js";
import type { Recording } from "../state/recording.js";
import { drawStateOf } from "./draw-state.js";

interface Props {
  readonly recording: Recording;
}

export function Watch({ recording }: Props): VNode {
  return (
    <>
      <Board recording={recording} title="The true maze" painter={drawTruth} />
      <Board
        recording={recording}
        title={
          recording.tellsItsMind.value
            ? "Its map, and where it expects monsters"
            : "What it has seen"
        }
        painter={drawMind}
      />
      <Transport playhead={recording.playhead} noun="Move" />
      <Summary recording={recording} />
      <Log recording={recording} />
    </>
  );
}

function Board({
  recording,
  title,
  painter,
}: Props & { readonly title: string; readonly painter: typeof drawTruth }): VNode {
  const draw = useCallback(
    (pen: Pen, size: Size) => painter(pen, size, drawStateOf(recording)),
    [recording],
  );
  return (
    <section class="board card">
      <h2>{title}</h2>
      <div class="surface">
        <Canvas draw={draw} label={title} />
      </div>
    </section>
  );
}

function describeEnd({
  history,
  fault,
  playhead,
}: Recording): readonly [status: string, text: string] {
  const moves = counted(playhead.length.value, "move");
  if (fault.value !== undefined) return ["hopeless", `Broken after ${moves}`];
  if (playhead.length.value === 0) return ["unknown", "No moves yet"];
  if (history.latest.outcome === "playing") return ["unknown", `Still inside after ${moves}`];
  return history.latest.outcome === "escaped"
    ? ["optimal", `Escapes in ${moves}`]
    : ["hopeless", `Eaten after ${moves}`];
}

function Summary({ recording }: Props): VNode {
  const { game, mind } = recording.moment.value;
  const [status, text] = describeEnd(recording);
  const fault = recording.fault.value;
  return (
    <section class="verdict card" data-status={status} aria-label="Outcome">
      <div class="row spread">
        <h2>{text}</h2>
        <small class="player">{printable(recording.player)}</small>
      </div>
      <dl class="stats">
        <Stat name="Moves">{game.moves}</Stat>
        <Stat name="Flask">{game.flask}</Stat>
        <Stat name="Monsters">{game.maze.monsters.length}</Stat>
      </dl>
      {fault !== undefined && <small class="fault">{printable(fault.slice(0, 500))}</small>}
      {mind.styles && (
        <div class="styles">
          <small>The style of monster that it thinks it faces</small>
          {Object.entries(mind.styles).map(([style, chance]) => (
            <label key={style}>
              <small>
                {style} {Math.round(100 * chance)}%
              </small>
              <progress value={chance} />
            </label>
          ))}
        </div>
      )}
    </section>
  );
}

/** The marked row is the move about to be made: its sight line is what the boards show. */
function Log({ recording: { history, playhead } }: Props): VNode {
  const cells = (index: number): VNode => {
    const { sight, reply = "" } = history.frame(index + 1);
    const { note = "", ...move } = parseReply(reply);
    return (
      <>
        <span>{index + 1}</span>
        <code>{sight}</code>
        <code>{makeReply(move)}</code>
        <span title={printable(note)}>{printable(note)}</span>
      </>
    );
  };
  return (
    <div class="log card">
      {playhead.length.value > 0 && (
        <StepList
          label="Moves"
          headings={["#", "Sight line", "Reply", "Debugging text"]}
          count={playhead.length.value}
          current={playhead.step.value}
          cells={cells}
          onPick={(index) => playhead.glideTo(index)}
        />
      )}
    </div>
  );
}
