/** A game from outside: the true maze beside what its player knew. */
import type { ComponentChildren, VNode } from "preact";
import { useCallback } from "preact/hooks";
import { printable } from "../../../base/text.js";
import { makeReply, parseReply } from "../../../maze/protocol/reply.js";
import type { Size } from "../../state/numbers.js";
import { Canvas } from "../../ui/canvas.js";
import { Stat } from "../../ui/controls.js";
import type { Pen } from "../../ui/pen.js";
import { StepList } from "../../ui/step-list.js";
import { Transport } from "../../ui/transport.js";
import { drawMind, drawTruth } from "../draw/boards.js";
import type { Arena } from "../state/arena.js";
import type { Recording } from "../state/recording.js";
import { drawStateOf } from "./draw-state.js";
import { MoveDetail } from "./move-detail.js";
import { Outcome } from "./outcome.js";

interface Props {
  readonly recording: Recording;
}

export function Watch({ arena }: { readonly arena: Arena }): VNode {
  const recording = arena.shown.value;
  const tells = recording.tellsItsMind.value;
  return (
    <>
      <Board recording={recording} title="The true maze" painter={drawTruth}>
        <Gauges recording={recording} />
      </Board>
      <Transport playhead={recording.playhead} noun="Move" />
      <Outcome arena={arena} />
      <Board
        recording={recording}
        title={tells ? "Its map, and where it expects monsters" : "What it has seen"}
        painter={drawMind}
      />
      <MoveDetail recording={recording} />
      <Log recording={recording} />
    </>
  );
}

interface BoardProps extends Props {
  readonly title: string;
  readonly painter: typeof drawTruth;
  readonly children?: ComponentChildren;
}

function Board({ recording, title, painter, children }: BoardProps): VNode {
  const draw = useCallback(
    (pen: Pen, size: Size) => painter(pen, size, drawStateOf(recording)),
    [recording],
  );
  return (
    <section class="board card" tabIndex={-1} data-board>
      <div class="row spread">
        <h2>{title}</h2>
        {children}
      </div>
      <div class="surface">
        <Canvas draw={draw} label={title} />
      </div>
    </section>
  );
}

function Gauges({ recording }: Props): VNode {
  const { game } = recording.moment.value;
  return (
    <dl class="gauges">
      <Stat name="Moves">{game.moves}</Stat>
      <Stat name="Flask">{game.flask}</Stat>
    </dl>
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
        <span>{printable(note)}</span>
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
