import { setTimeout as sleep } from "node:timers/promises";
import { stopClock } from "../../system/limits.js";
import type { Action } from "../../levels/rules/action.js";
import type { LevelMap } from "../../levels/rules/map.js";
import { indexOf } from "../../levels/rules/state.js";
import { drawScene, frameAround, sceneOf } from "../../levels/pictures/picture.js";
import { routeOf } from "../../levels/pictures/route.js";
import { canRedraw, printLines, unreadWrites, write } from "../terminal.js";
import { painterFor } from "./paint.js";

const SLOWEST_STEP_MILLISECONDS = 200;
const FASTEST_STEP_MILLISECONDS = 20;
const WHOLE_PLAN_MILLISECONDS = 20_000;

/** Plays a legal plan in place, in a view that follows the escapee. A pipe gets every frame at once. */
export async function animate(map: LevelMap, plan: readonly Action[]): Promise<void> {
  const live = canRedraw(process.stdout);
  const paint = painterFor(process.stdout);
  const pause = Math.min(
    SLOWEST_STEP_MILLISECONDS,
    Math.max(FASTEST_STEP_MILLISECONDS, WHOLE_PLAN_MILLISECONDS / plan.length),
  );
  const [smashed, taken] = [new Set<number>(), new Set<number>()];
  const resume = live ? stopClock() : undefined;
  let step = 0;
  let effort = 0;
  let erase = "";
  for (const waypoint of routeOf(map, plan)) {
    const action = step > 0 ? plan[step - 1] : undefined;
    effort += action?.effort ?? 0;
    for (const cell of waypoint.smashed) smashed.add(indexOf(map, cell));
    for (const cell of waypoint.coins ?? []) taken.add(indexOf(map, cell));
    const scene = sceneOf(map, { feet: waypoint, posture: waypoint.posture, smashed, taken });
    // The frame must fit the terminal: lines that wrap or scroll away cannot be erased.
    const columns = Math.max(1, (process.stdout.columns || 80) - 1);
    const rows = Math.max(1, (process.stdout.rows || 24) - 3);
    const lines = [
      ...drawScene(scene, frameAround(map, waypoint, columns, rows), paint),
      `step ${step++}/${plan.length}, effort ${effort}: ${action?.name ?? "start"}`.slice(
        0,
        columns,
      ),
      "",
    ];
    printLines([erase + lines.join("\n")]);
    if (unreadWrites() > 0) return;
    if (!live) continue;
    erase = `\x1b[${lines.length}F\x1b[J`;
    await sleep(pause);
  }
  write(erase);
  resume?.();
}
