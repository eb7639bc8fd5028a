import { computed, signal } from "@preact/signals";
import { orElse } from "../../../base/errors.js";
import type { Action } from "../../../levels/rules/action.js";
import { mapFrom, pastWith, type Puzzle } from "../../../levels/rules/puzzle.js";
import { DEADLY } from "../../../levels/rules/cell-kinds.js";
import {
  actionsAt,
  applyAction,
  cellNow,
  hasEscaped,
  legalActions,
  obstacleTo,
  startState,
} from "../../../levels/rules/state.js";
import { chanceOf, meets } from "../../../levels/rules/chance.js";
import { effortOf } from "../../../levels/rules/replay.js";
import type { Editor } from "../editing/editor.js";
import { type Offer, offersIn } from "./offers.js";
import { sideOf, targetOf } from "../stage/script.js";

const HEADINGS = ["left", "right", "up", "down", "here"] as const;

export type Heading = (typeof HEADINGS)[number];

/** The plan that the user is playing by hand. */
export class Attempt {
  /** Each action so far, with the level before it and after. */
  private readonly played = signal<readonly { before: Puzzle; action: Action; after: Puzzle }[]>(
    [],
  );
  /** Those that still hold. A change of the map or the rules starts over. */
  private readonly steps = computed(() => {
    const first = this.played.value.at(0)?.before;
    const { map, actions } = this.editor;
    return first?.map === map.value && first.actions === actions.value ? this.played.value : [];
  });

  /** The level as it is now. */
  readonly now = computed((): Puzzle => {
    const start = { map: this.editor.map.value, actions: this.editor.actions.value, chance: 0 };
    return this.steps.value.at(-1)?.after ?? start;
  });
  /** The actions so far. */
  readonly plan = computed(() => this.steps.value.map(({ action }) => action));
  readonly escaped = computed(() => {
    const { map } = this.now.value;
    return !this.editor.isFaulty.value && hasEscaped(map, startState(map));
  });
  /** Whether the hero can do nothing but run into something deadly, as in a fall into a pit. */
  readonly isDead = computed(() => {
    const { map, actions } = this.now.value;
    const state = startState(map);
    const kills = (action: Action): boolean => {
      const obstacle = obstacleTo(map, state, action);
      if (obstacle?.kind !== "cell") return obstacle?.kind === "death";
      return cellNow(map, state, obstacle.cell) === DEADLY;
    };
    return (
      !this.editor.isFaulty.value &&
      this.legal.value.length === 0 &&
      orElse([], () => actionsAt(map, actions, map.start)).some(kills)
    );
  });
  readonly effort = computed(() => effortOf(this.plan.value));
  readonly chance = computed(() => chanceOf(this.plan.value));
  readonly safeEnough = computed(() => meets(this.chance.value, this.editor.chance.value));

  /** By rising effort. */
  readonly legal = computed(() => {
    const { map, actions } = this.now.value;
    if (this.editor.isFaulty.value) return [];
    return orElse([], () => legalActions(map, startState(map), actions)).sort(
      (a, b) => a.effort - b.effort,
    );
  });
  readonly offers = computed(() =>
    this.legal.value.length === 0
      ? []
      : orElse([], () => offersIn(this.now.value, this.legal.value)),
  );

  /** What each arrow key does: the cheapest action that way, and a smash only if there is no other. */
  readonly arrows = computed(() => {
    const legal = this.legal.value.toSorted((a, b) => a.smashes.length - b.smashes.length);
    return new Map(HEADINGS.map((way) => [way, legal.find((action) => headingOf(action) === way)]));
  });

  constructor(private readonly editor: Editor) {}

  take(action: Action | undefined): void {
    if (!action || !this.legal.peek().includes(action)) return;
    const before = this.now.peek();
    const map = mapFrom(before.map, applyAction(before.map, startState(before.map), action));
    const after = { ...before, map, past: pastWith(before, [action]) };
    this.played.value = [...this.steps.peek(), { before, action, after }];
  }

  /** In a platformer, up is otherwise the next jump on the ledge, to the side of the last step if there is one. */
  go(heading: Heading): void {
    const action = this.arrows.peek().get(heading);
    if (action ?? heading !== "up") return this.take(action);
    const side = this.plan.peek().map(sideOf).findLast(Boolean) ?? 1;
    const jumps = this.offers
      .peek()
      .filter((it) => it.action.flight?.skills.join().includes("Jump"));
    this.accept(jumps.find((it) => sideOf(it.action) === side) ?? jumps.at(0));
  }

  accept(offer: Offer | undefined): void {
    for (const action of offer ? [...(offer.runUp ?? []), offer.action] : []) this.take(action);
  }

  takeBack(): void {
    this.played.value = this.steps.peek().slice(0, -1);
  }

  restart(): void {
    this.played.value = [];
  }
}

function headingOf(action: Action): Heading {
  const { dx, dy } = targetOf(action);
  if (action.uses && dx === 0 && dy === 0) return "here";
  if (dx !== 0) return dx < 0 ? "left" : "right";
  return (dy || (action.to === "crouching" ? 1 : -1)) > 0 ? "down" : "up";
}
