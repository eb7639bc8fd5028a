import type { VNode } from "preact";
import type { Size } from "../../state/numbers.js";
import { Canvas } from "../../ui/canvas.js";
import { type Pen, placed } from "../../ui/pen.js";
import { drawExit, drawJug, drawMonster, drawYou } from "../draw/sprites.js";

function centred(draw: (pen: Pen) => void): (pen: Pen, size: Size) => void {
  return (pen, { width, height }) => {
    placed(pen, [width / 2, height / 2], height * 0.62, () => draw(pen));
  };
}

const CAST = [
  ["You", "See along straight corridors.", centred((pen) => drawYou(pen, [0, 0]))],
  ["Exit", "Somewhere out there.", centred(drawExit)],
  ["Jug", "Step on it to fill your flask.", centred(drawJug)],
  ["Monster", "Each unit hurled holds it one move.", centred((pen) => drawMonster(pen, [0, 0], 0))],
] as const;

export function Legend(): VNode {
  return (
    <ul class="legend">
      {CAST.map(([name, role, draw]) => (
        <li key={name}>
          <span class="portrait">
            <Canvas draw={draw} />
          </span>
          <b>{name}</b> <small>{role}</small>
        </li>
      ))}
    </ul>
  );
}
