/** A plan or a dead end in the game's own words: what is taken and opened, and what stays shut. */
import { describePoint } from "../formats/cell.js";
import type { Action } from "../rules/action.js";
import type { Fixture, Fixtures } from "../rules/fixtures.js";
import type { LevelMap } from "../rules/map.js";
import {
  applyAction,
  cellsBeside,
  cellUsed,
  indexOf,
  outcomeOf,
  pointOf,
  shifted,
  startState,
} from "../rules/state.js";
import type { Reach } from "../search/reachable.js";

const MOST_GATES = 8;
const MOST_KEYS = 3;

function named(map: LevelMap, cell: number, { label }: Fixture): string {
  return `the ${label} at ${describePoint(map, pointOf(map, cell))}`;
}

export interface StoryEvent {
  /** How many actions are done once it has happened. */
  readonly steps: number;
  readonly text: string;
}

export function storyOf(map: LevelMap, plan: readonly Action[]): string[] {
  return eventsOf(map, plan).map(({ text }) => text);
}

/** What a legal plan takes, unlocks and presses, and its first way through each door. */
export function eventsOf(map: LevelMap, plan: readonly Action[]): StoryEvent[] {
  const story: StoryEvent[] = [];
  const passed = new Set<string>();
  let state = startState(map);
  for (const [at, action] of state.fixtures ? plan.entries() : []) {
    const tell = (text: string): unknown => story.push({ steps: at + 1, text });
    const { locks, switches, items, doors } = state.fixtures as Fixtures;
    const used = cellUsed(map, state, action);
    if (action.uses?.sort === "lock")
      tell(`unlock ${named(map, used, locks.get(used) as Fixture)}`);
    if (action.uses?.sort === "switch")
      tell(`press ${named(map, used, switches.get(used)?.[0] as Fixture)}`);
    const opened = action.flight ? action.conditions.filter(({ need }) => need === "open") : [];
    const cells = [
      ...opened.map((it) => indexOf(map, shifted(state.feet, it))),
      ...outcomeOf(map, state, action).touched,
    ];
    state = applyAction(map, state, action);
    for (const cell of new Set(cells)) {
      const door = doors.get(cell);
      if (door && passed.size < passed.add(door.label + door.name).size)
        tell(`go through ${named(map, cell, door)}`);
      for (const item of items.get(cell) ?? []) tell(`take ${named(map, cell, item)}`);
    }
  }
  return story;
}

/** The cell of each door and lock that the hero can come to, and never open. One cell stands for those that join it. */
export function gatesInTheWay(map: LevelMap, { cells, shut = [] }: Reach): number[] {
  const left = new Set(shut);
  return shut.filter((cell) => {
    if (!left.has(cell) || !cellsBeside(map, cell).some((it) => cells[it] === 1)) return false;
    const joined = [cell];
    for (const each of joined)
      joined.push(...cellsBeside(map, each).filter((it) => left.delete(it)));
    return true;
  });
}

/** A sentence for each of those, with where its keys lie. */
export function whatStaysShut(map: LevelMap, reach: Reach): string[] {
  const { fixtures } = startState(map);
  if (!fixtures) return [];
  const gates = gatesInTheWay(map, reach);
  const lines = gates.slice(0, MOST_GATES).map((cell) => {
    const gate = (fixtures.doors.get(cell) ?? fixtures.locks.get(cell)) as Fixture;
    const subject = named(map, cell, gate);
    if (gate.isReversed) return `T${subject.slice(1)} stays shut.`;
    const keys = [...fixtures.items, ...(gate.sort === "door" ? fixtures.switches : [])].flatMap(
      ([at, all]) => all.filter(({ name }) => name === gate.name).map((it) => named(map, at, it)),
    );
    if (keys.length === 0) return `Nothing is left that opens ${subject}.`;
    const more = keys.length > MOST_KEYS ? [`${keys.length - MOST_KEYS} more`] : [];
    const list = [...keys.slice(0, MOST_KEYS), ...more].join(", or ");
    return `T${subject.slice(1)} stays shut. It needs ${list}.`;
  });
  return gates.length > MOST_GATES
    ? [...lines, `${gates.length - MOST_GATES} more stay shut.`]
    : lines;
}
