import { computed, signal } from "@preact/signals";
import type { Action } from "../../../office/rules/action.js";
import { chanceOf, meets } from "../../../office/rules/chance.js";
import { effortOf, replay } from "../../../office/rules/replay.js";
import { legalActions } from "../../../office/rules/state.js";
import type { Editor } from "./editor.js";
import type { Level } from "./level.js";
import { sideOf } from "./script.js";

export type Heading = "left" | "right" | "up" | "down";

const HEADINGS: readonly Heading[] = ["left", "right", "up", "down"];
const NO_PLAN: readonly Action[] = [];

/** The plan that the user is playing by hand. */
export class Attempt {
  private readonly made = signal<Pick<Level, "map" | "actions"> & { plan: readonly Action[] }>();

  /** The actions so far. A change of the map or the rules empties it. */
  readonly plan = computed(() => {
    const made = this.made.value;
    const holds = made?.map === this.editor.map.value && made.actions === this.editor.actions.value;
    return holds ? made.plan : NO_PLAN;
  });
  private readonly replay = computed(() => replay(this.editor.map.value, this.plan.value));
  readonly escaped = computed(() => this.replay.value.escapes);
  readonly effort = computed(() => effortOf(this.plan.value));
  readonly chance = computed(() => chanceOf(this.plan.value));
  readonly safeEnough = computed(() => meets(this.chance.value, this.editor.chance.value));

  /** By rising effort. */
  readonly legal = computed(() =>
    legalActions(this.editor.map.value, this.replay.value.state, this.editor.actions.value).sort(
      (a, b) => a.effort - b.effort,
    ),
  );

  /** What each arrow key does: the cheapest action that way, and a smash only if there is no other. */
  readonly arrows = computed(() => {
    const legal = this.legal.value.toSorted((a, b) => a.smashes.length - b.smashes.length);
    return new Map(HEADINGS.map((way) => [way, legal.find((action) => headingOf(action) === way)]));
  });

  constructor(private readonly editor: Editor) {}

  take(action: Action | undefined): void {
    if (action && this.legal.peek().includes(action)) this.set([...this.plan.peek(), action]);
  }

  takeBack(): void {
    this.set(this.plan.peek().slice(0, -1));
  }

  restart(): void {
    this.set(NO_PLAN);
  }

  private set(plan: readonly Action[]): void {
    this.made.value = { map: this.editor.map.peek(), actions: this.editor.actions.peek(), plan };
  }
}

function headingOf(action: Action): Heading {
  const side = sideOf(action);
  if (side !== 0) return side < 0 ? "left" : "right";
  const down =
    action.move.dy || (action.smashes[0]?.dy ?? 0) || (action.to === "crouching" ? 1 : -1);
  return down > 0 ? "down" : "up";
}
