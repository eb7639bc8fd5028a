import { setTimeout as sleep } from "node:timers/promises";
import { stopClock } from "../../system/limits.js";
import type { Action } from "../../levels/rules/action.js";
import type { LevelMap } from "../../levels/rules/map.js";
import { applyAction, startState } from "../../levels/rules/state.js";
import { drawScene, frameAround, sceneOf } from "../../levels/pictures/picture.js";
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
  let state = startState(map);
  const resume = live ? stopClock() : undefined;
  let effort = 0;
  let erase = "";
  for (const [step, action] of [undefined, ...plan].entries()) {
    effort += action?.effort ?? 0;
    if (action) state = applyAction(map, state, action);
    // The frame must fit the terminal: lines that wrap or scroll away cannot be erased.
    const columns = Math.max(1, (process.stdout.columns || 80) - 1);
    const rows = Math.max(1, (process.stdout.rows || 24) - 3);
    const caption = `step ${step}/${plan.length}, effort ${effort}: ${action?.name ?? "start"}`;
    const lines = [
      ...drawScene(sceneOf(map, state), frameAround(map, state.feet, columns, rows), paint),
      caption.slice(0, columns),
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
