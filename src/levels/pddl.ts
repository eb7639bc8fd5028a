/** A case as grounded STRIPS with action costs, for classical planners. It is the solver's own task. */
import { InputError } from "../base/errors.js";
import { KEY_PREDICATES, KeysInPddl } from "./pddl-keys.js";
import type { Puzzle } from "./rules/puzzle.js";
import { hasEscaped, startState } from "./rules/state.js";
import { Memory } from "./search/stores/memory.js";
import { FINISH, LevelTask } from "./search/task/level-task.js";
import { needsFalse, needsTrue, raises, takes, variableOf } from "./search/task/literal.js";
import { taskOf } from "./search/task/task-of.js";
import { CELL_LAYER, END, KEY_LAYER, START, type Task } from "./search/task/task.js";

/** The first line of both files. */
export const PDDL_MARK = "; Written by getaway pddl.";

const MOST_OPERATORS = 1_000_000;
const MOST_LITERALS = 4_000_000;

export function makePddl(puzzle: Puzzle): { domain: string; problem: string } {
  const task = grounded(puzzle);
  const keys = task.keys && new KeysInPddl(task, task.keys);
  const facts = Array.from({ length: task.factCount - START }, (_, at) => START + at).filter(
    (it) => task.layer(it) !== KEY_LAYER,
  );
  const cells = facts.filter((fact) => task.layer(fact) === CELL_LAYER);
  const atom = (predicate: string) => (fact: number) => `(${predicate} ${nameOf(task, fact)})`;
  const isOver = hasEscaped(task.map, startState(task.map));
  // No action leads on from the end, so to ask for the coins there is to ask for them before it.
  const goals = isOver ? [atom("at")(START)] : [atom("at")(END), ...task.goals.map(atom("taken"))];
  const actions = Array.from({ length: task.edgeCount }, (_, edge) =>
    makeOperator(task, edge, keys),
  );
  // The validator VAL refuses a domain with no action, so such a domain gets one that is of no use.
  if (actions.length === 0) actions.push(makeAction("wait", [atom("at")(END)], [], 0));
  const list = (head: string, items: string[]): string => ` (${[head, ...items].join("\n  ")})`;
  const head = [
    PDDL_MARK,
    `; Plain PDDL cannot hold the chance limit, so P=${puzzle.chance} is left out: an optimal plan of`,
    "; this task has the least effort at any chance, and may be too risky for the case.",
    "; Names end in a cell's row and column, counted from 1 at the top left.",
  ];
  const domain = [
    "(define (domain office)",
    ` (:requirements ${keys ? ":adl" : ":strips"} :action-costs)`,
    list(":constants", [
      ...[END, ...facts].map((fact) => nameOf(task, fact)),
      ...(keys?.constants() ?? []),
    ]),
    // With a predicate for each fact, Fast Downward spends minutes looking for invariants.
    ` (:predicates (at ?place) (whole ?cell) (smashed ?cell)${task.goals.length > 0 ? " (taken ?coin)" : ""}${keys ? ` ${KEY_PREDICATES}` : ""})`,
    " (:functions (total-cost) - number)",
    actions.join("\n"),
    ")\n",
  ];
  const problem = [
    "(define (problem escape)",
    " (:domain office)",
    list(":init", [
      "(= (total-cost) 0)",
      atom("at")(START),
      ...cells.map(atom("whole")),
      ...(keys?.initial() ?? []),
    ]),
    ` (:goal ${goals.length === 1 ? goals[0] : `(and ${goals.join(" ")})`})`,
    " (:metric minimize (total-cost)))\n",
  ];
  return { domain: [...head, ...domain].join("\n"), problem: [...head, ...problem].join("\n") };
}

function grounded(puzzle: Puzzle): LevelTask {
  const task = taskOf({ ...puzzle, chance: 0 }, new Memory());
  for (let fact = START; fact < task.factCount; fact++) {
    const end = task.expand(fact);
    if (end <= MOST_OPERATORS && task.firstLiteral(end) <= MOST_LITERALS) continue;
    const limit = "1 million PDDL actions, with 4 million conditions";
    throw new InputError("too-large", `the case is over the limit of ${limit}`);
  }
  return task;
}

function makeOperator(task: Task, edge: number, keys?: KeysInPddl): string {
  const [source, target] = [task.source(edge), task.target(edge)];
  const action = task.step(edge) ?? task.actions[task.action(edge)];
  const needs = [`(at ${nameOf(task, source)})`];
  const effects = source === target ? [] : [`(not ${needs[0]})`, `(at ${nameOf(task, target)})`];
  needs.push(...(keys?.needs(edge) ?? []));
  effects.push(...(keys?.effects(edge) ?? []));
  for (const literal of task.literalsOf(edge)) {
    if (task.layer(variableOf(literal)) === KEY_LAYER) continue;
    const name = nameOf(task, variableOf(literal));
    if (needsFalse(literal)) needs.push(`(whole ${name})`);
    if (needsTrue(literal)) needs.push(`(smashed ${name})`);
    if (raises(literal)) effects.push(`(not (whole ${name})) (smashed ${name})`);
    if (takes(literal)) effects.push(`(taken ${name})`);
  }
  // The number keeps names apart that differ only in symbols which PDDL does not allow.
  const words = [
    `a${task.action(edge) + 1}`,
    ...(action.name.toLowerCase().match(/[a-z0-9]+/g) ?? []),
  ];
  const name =
    action === FINISH ? `finish-${nameOf(task, source)}` : words.join("-") + suffix(task, source);
  return makeAction(name, needs, effects, action.effort);
}

function makeAction(name: string, needs: string[], effects: string[], cost: number): string {
  return [
    ` (:action ${name} :parameters ()`,
    `  :precondition (and ${needs.join(" ")})`,
    `  :effect (and ${[...effects, `(increase (total-cost) ${cost})`].join(" ")}))`,
  ].join("\n");
}

function nameOf(task: Task, fact: number): string {
  if (fact === END) return "outside";
  if (!task.isVariable(fact)) return task.posture(fact) + suffix(task, fact);
  return (task.layer(fact) === CELL_LAYER ? "cell" : "coin") + suffix(task, fact);
}

function suffix(task: Task, fact: number): string {
  // In a platformer, several places may share a cell.
  const own = task.map.setting?.platformer && !task.isVariable(fact) ? `-${fact}` : "";
  return `${own}_${task.y(fact) + 1}_${task.x(fact) + 1}`;
}
