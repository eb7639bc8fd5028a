/** A frontier for the terminal. */
import { makeTable } from "../../base/table.js";
import { approximate, makePercentage, parseFraction } from "../rules/chance.js";
import type { PricedPlan } from "../solution.js";

const PLOT_WIDTH = 56;
const PLOT_HEIGHT = 10;
const LONGEST_FRACTION = 31;

/** Where each point lies between the first and the last, from 0 to 1 on both axes. */
export function spread(points: readonly PricedPlan[]): { across: number; up: number }[] {
  const scaled = (values: number[]): number[] => {
    const span = values[values.length - 1] - values[0];
    return values.map((value) => (span > 0 ? (value - values[0]) / span : 0.5));
  };
  const ups = scaled(points.map(({ chance }) => approximate(parseFraction(chance))));
  const acrosses = scaled(points.map(({ effort }) => effort));
  return acrosses.map((across, index) => ({ across, up: ups[index] }));
}

export function percentageOf({ chance }: PricedPlan): string {
  return makePercentage(parseFraction(chance));
}

export function frontierTable(points: readonly PricedPlan[]): string[] {
  const rows = points.map((point) => [
    String(point.effort),
    percentageOf(point),
    point.chance.length > LONGEST_FRACTION ? "(see --json)" : point.chance,
    String(point.plan.length),
  ]);
  return makeTable([["effort", "chance", "exactly", "steps"], ...rows], "rrlr");
}

/** The best chance for each effort, as a staircase. It needs two points or more. */
export function frontierPlot(points: readonly PricedPlan[]): string[] {
  const grid = Array.from({ length: PLOT_HEIGHT }, () => Array<string>(PLOT_WIDTH).fill(" "));
  const cells = spread(points).map(({ across, up }) => ({
    column: Math.round(across * (PLOT_WIDTH - 1)),
    row: Math.round((1 - up) * (PLOT_HEIGHT - 1)),
  }));
  cells.forEach(({ column, row }, index) => {
    grid[row].fill(".", column, cells.at(index + 1)?.column ?? column);
  });
  for (const { column, row } of cells) grid[row][column] = "*";
  const [first, last] = [points[0], points[points.length - 1]];
  const labels = { 0: percentageOf(last), [PLOT_HEIGHT - 1]: percentageOf(first) };
  const margin = " ".repeat(7);
  const [least, most] = [String(first.effort), `${last.effort} effort`];
  return [
    ...grid.map((row, y) => `${(labels[y] ?? "").padStart(6)} |${row.join("")}`.trimEnd()),
    `${margin}+${"-".repeat(PLOT_WIDTH)}`,
    `${margin} ${least}${most.padStart(PLOT_WIDTH - least.length + " effort".length)}`,
  ];
}

/** `Step Left x3, Kick Left`. */
export function condensePlan(plan: readonly string[]): string {
  const runs = [];
  for (let start = 0, end = 1; start < plan.length; start = end++) {
    while (plan[end] === plan[start]) end++;
    runs.push(end - start > 1 ? `${plan[start]} x${end - start}` : plan[start]);
  }
  return runs.join(", ");
}
