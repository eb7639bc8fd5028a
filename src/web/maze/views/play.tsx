/** The user in the maze, seeing only what an agent would. */
import { useSignal } from "@preact/signals";
import { Eye, Minus, Plus, RotateCcw } from "lucide";
import type { VNode } from "preact";
import { useCallback } from "preact/hooks";
import { counted } from "../../../base/text.js";
import { DIRECTIONS } from "../../../maze/protocol/direction.js";
import { makeSight, type Ray } from "../../../maze/protocol/sight.js";
import { look } from "../../../maze/rules/game.js";
import { monstersOf } from "../../../maze/rules/monster-state.js";
import { clamp, type Size } from "../../state/numbers.js";
import { Canvas } from "../../ui/canvas.js";
import { Banner, Button, Stat } from "../../ui/controls.js";
import { useKeys } from "../../ui/hooks.js";
import type { Pen } from "../../ui/pen.js";
import { drawOwnView } from "../draw/boards.js";
import type { Arena } from "../state/arena.js";
import { drawStateOf } from "./draw-state.js";
import { focusBoard } from "./focus.js";
import { Legend } from "./legend.js";
import { COMPASS, Pads } from "./pads.js";

interface Props {
  readonly arena: Arena;
}

export function Play({ arena }: Props): VNode {
  const zoom = useSignal(1);
  const zoomBy = (factor: number) => (): void =>
    void (zoom.value = clamp(zoom.value * factor, 0.15, 2));
  useKeys({ "+": zoomBy(1.3), "=": zoomBy(1.3), "-": zoomBy(1 / 1.3) });
  const draw = useCallback(
    (pen: Pen, size: Size) =>
      drawOwnView(pen, size, drawStateOf(arena.own.value), zoom.value, arena.flask.aim.value),
    [arena],
  );
  return (
    <>
      <div class="stage">
        <div
          class="surface"
          role="application"
          aria-label="The maze as you remember it. Arrows step."
          tabIndex={0}
          data-board
        >
          <Canvas draw={draw} />
        </div>
        <div class="zoom" role="group" aria-label="Zoom">
          <Button
            label="Zoom out"
            icon={Minus}
            look="icon"
            shortcut="-"
            onClick={zoomBy(1 / 1.3)}
          />
          <Button label="Zoom in" icon={Plus} look="icon" shortcut="+" onClick={zoomBy(1.3)} />
        </div>
        <Gauges arena={arena} />
        <Ending arena={arena} />
      </div>
      <div class="side">
        <Pads arena={arena} />
        <Senses arena={arena} />
      </div>
    </>
  );
}

function describeRay({ end, length, jug }: Ray): string {
  const away = (between: number): string => (between === 0 ? "next to you" : `${between + 1} away`);
  const open = length === 0 ? "wall" : `${length} open`;
  const last = end === "wall" ? open : `${end} ${away(length)}`;
  return jug === undefined ? last : `jug ${away(jug)}, ${last}`;
}

function Gauges({ arena }: Props): VNode {
  const { game } = arena.own.value.moment.value;
  return (
    <dl class="gauges">
      <Stat name="Moves">{game.moves}</Stat>
      <Stat name="Flask">{game.flask}</Stat>
      <Stat name="Refill">{game.maze.refill}</Stat>
    </dl>
  );
}

function Senses({ arena }: Props): VNode {
  const { game } = arena.own.value.moment.value;
  const sight = look(game);
  const here = monstersOf(game).find(({ square }) => square === game.you);
  return (
    <section class="senses card" aria-label="What you know" tabIndex={0}>
      {game.outcome === "playing" && (
        <dl class="rays" aria-live="polite">
          {DIRECTIONS.map((way) => (
            <div key={way} data-end={sight.rays[way].end}>
              <dt>{COMPASS[way].name}</dt>
              <dd>{describeRay(sight.rays[way])}</dd>
            </div>
          ))}
          {here && (
            <div data-end="monster">
              <dt>here</dt>
              <dd>
                monster, {here.held > 0 ? `held for ${counted(here.held, "move")}` : "free again"}
              </dd>
            </div>
          )}
          <div aria-hidden>
            <dt>Sight line</dt>
            <dd>
              <code>{makeSight(sight)}</code>
            </dd>
          </div>
        </dl>
      )}
      <Legend />
    </section>
  );
}

function Ending({ arena }: Props): VNode | null {
  const { outcome, moves } = arena.own.value.moment.value.game;
  if (outcome === "playing") return null;
  const escaped = outcome === "escaped";
  return (
    <Banner
      tone={escaped ? "good" : "bad"}
      title={escaped ? "You escaped!" : "Eaten!"}
      text={`After ${counted(moves, "move")}.`}
    >
      <Button
        label="Try again"
        icon={RotateCcw}
        look="primary"
        onClick={() => {
          arena.startOver();
          focusBoard();
        }}
      />
      <Button label="Review" icon={Eye} onClick={() => arena.review()} />
    </Banner>
  );
}
