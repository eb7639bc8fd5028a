import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { puzzleGame } from "../../levels/formats/game/game-file.js";
import type { Action } from "../../levels/rules/action.js";
import { chanceOf, meets } from "../../levels/rules/chance.js";
import { DRAWING, RULES, type Work } from "../formats/work.js";
import type { Files } from "../formats/history.js";
import type { Library } from "../library/library.js";
import type { Notices } from "../state/notices.js";
import { Playhead } from "../state/playhead.js";
import type { OfficeEngine } from "../workers/office-engine.js";
import type { Intake } from "./intake/intake.js";
import { Analysis } from "./solving/analysis.js";
import { Attempt } from "./playing/attempt.js";
import { Brush } from "./editing/brush.js";
import { Camera } from "./stage/camera.js";
import type { Art } from "./draw/site.js";
import type { Recipe } from "./level/catalog.js";
import { Editor } from "./editing/editor.js";
import { Hint } from "./playing/hint.js";
import { withChance } from "./editing/edits.js";
import { scriptOf, secondsFor } from "./stage/script.js";

export type Mode = "build" | "play";

export type Panel = "plan" | "case" | "rules";

type Plan = readonly Action[];

const NO_PLAN: Plan = [];

/** The office page: a level, what is known about it, and the plan on the stage. */
export class Office {
  readonly mode = signal<Mode>("build");
  readonly editor: Editor;
  readonly brush: Brush;
  readonly attempt: Attempt;
  readonly camera: Camera;
  readonly analysis: Analysis;
  readonly hint: Hint;
  readonly showsSoftlocks = signal(true);
  readonly showsArt = signal(true);
  /** While the game's own art is on the stage. */
  readonly art = signal<Art | undefined>(undefined);
  readonly panel = signal<Panel>("plan");
  /** Files that wait for the user to say how they are read. */
  readonly intake = signal<Intake | undefined>(undefined);
  /** Tilesets and the like that were opened ahead of their level. */
  early: { references: Files; pictures: readonly File[] } = { references: {}, pictures: [] };
  /** The recipe that is being generated. */
  readonly making = signal<Recipe | undefined>(undefined);
  /** Whether the plan of a newly opened map plays by itself. */
  autoplay = false;

  /** A point of the frontier that the user chose. It lapses when the level changes. */
  private readonly picked = signal<{ plan: Plan; level: unknown } | undefined>(undefined);
  private readonly seeds = new Map<Recipe, number>();

  /** The plan that the solver shows: a chosen point, the best plan, or the safest of a hopeless map. */
  readonly plan = computed((): Plan | undefined => {
    const { bounds, reason } = this.analysis;
    if (this.picked.value?.level === this.editor.level.value) return this.picked.value.plan;
    return reason.value?.kind === "risky" ? reason.value.safest : (bounds.value.plan ?? undefined);
  });

  /** Whether softlocks fail the level, or the user has asked about them. */
  readonly mindsSoftlocks = computed(
    () => !this.analysis.allowsSoftlocks.value || this.analysis.wantsSoftlocks.value,
  );
  /** The map in which the user asked to see the way into a softlock. */
  private readonly trapped = signal<unknown>(undefined);
  /** That way, while it is on the stage in place of the solver's plan. */
  readonly wayIn = computed((): Plan | undefined =>
    this.trapped.value === this.editor.map.value && this.mindsSoftlocks.value
      ? (this.analysis.softlocks.value.plan ?? undefined)
      : undefined,
  );

  private readonly staged = computed(() =>
    this.mode.value === "play"
      ? this.attempt.plan.value
      : (this.wayIn.value ?? this.plan.value ?? NO_PLAN),
  );
  readonly script = computed(() =>
    scriptOf(this.editor.map.value, this.editor.actions.value, this.staged.value),
  );
  readonly playhead = new Playhead((step) => secondsFor(this.script.peek(), step));
  /** Where Back and a reload return to. */
  readonly place = computed(() => `${this.mode.value} ${this.editor.place.value}`);

  constructor(
    readonly engine: OfficeEngine,
    readonly notices: Notices,
    readonly library: Library<Work>,
  ) {
    this.editor = new Editor(library, notices);
    this.brush = new Brush(
      this.editor,
      computed(
        () =>
          this.script.value.route.at(Math.round(this.playhead.position.value)) ??
          this.editor.map.value.start,
      ),
    );
    this.attempt = new Attempt(this.editor);
    this.camera = new Camera(this.editor.map);
    this.analysis = new Analysis(this.editor, engine, notices);
    this.hint = new Hint(this.editor, this.attempt, this.analysis, engine);
  }

  goTo(place: string): void {
    const [mode, id, ...level] = place.split(" ");
    this.mode.value = mode === "play" ? "play" : "build";
    this.editor.returnTo(id, level.join(" "));
  }

  /** Begins to solve, once saved work and links are in. */
  start(): void {
    this.analysis.start();
    this.cuePlans();
    this.editor.openings.subscribe(() => this.showFault());
    // The view fits a new size, whether that came from a resize, an undo or typed text.
    const size = computed(() => `${this.editor.map.value.width}x${this.editor.map.value.height}`);
    size.subscribe(() => this.camera.fit());
    effect(() => {
      void this.editor.openings.value;
      if (this.mode.value !== "play") return;
      this.trapped.value = undefined;
      untracked(() => this.camera.makeVisible(this.editor.map.value.start));
    });
  }

  /** Shows a point of the frontier, and sets P to the highest that it meets. */
  pick(plan: Plan): void {
    // For a moment after an edit, the view may still offer the points of the map before.
    if (!this.analysis.frontier.peek().plans.includes(plan)) return;
    const chance = chanceOf(plan);
    let least = 100;
    while (!meets(chance, least)) least--;
    batch(() => {
      this.editor.edit((level) => withChance(level, least));
      this.trapped.value = undefined;
      this.picked.value = { plan, level: this.editor.level.peek() };
    });
    if (this.autoplay) this.playhead.play();
  }

  /** Plays the solver's own plan, whatever was on the stage. */
  watchBest(): void {
    batch(() => {
      this.picked.value = this.trapped.value = undefined;
      this.mode.value = "build";
    });
    this.playhead.play();
  }

  /** Plays the cheapest way into a softlock, or goes back to the solver's plan. */
  toggleWayIn(): void {
    const isShown = this.wayIn.peek() !== undefined;
    this.trapped.value = isShown ? undefined : this.editor.map.peek();
    if (isShown) return;
    this.panel.value = "plan";
    this.playhead.play();
  }

  /** Opens a recipe's map for the next seed, unless the user has opened another by then. */
  async generate(recipe: Recipe): Promise<void> {
    const { family, width, height } = recipe;
    const seed = (this.seeds.get(recipe) ?? 0) + 1;
    const opening = this.editor.openings.peek();
    this.seeds.set(recipe, seed);
    this.making.value = recipe;
    await this.notices.attempt(`Cannot generate a ${family} map`, async () => {
      const { actions } = puzzleGame();
      const text = await this.engine.generate({ family, width, height, seed, actions });
      if (text === undefined || opening !== this.editor.openings.peek()) return;
      this.editor.open(`${recipe.name} ${seed}`, { files: { [DRAWING]: text } });
      this.notices.tell(`Generated ${family} ${width}x${height}, seed ${seed}.`);
    });
    if (this.making.peek() === recipe && this.seeds.get(recipe) === seed) {
      this.making.value = undefined;
    }
  }

  /** Opens the dialog of meanings for the work on the page. */
  askMeanings(): Promise<void> {
    return this.notices.attempt("Cannot ask for meanings", async () => {
      const { Intake } = await import("./intake/intake.js");
      this.intake.value = Intake.about(this.editor);
    });
  }

  accept(intake: Intake): void {
    batch(() => {
      intake.accept();
      this.intake.value = undefined;
    });
    // Another project may have a tileset of the same name.
    this.early = { references: {}, pictures: [] };
  }

  /** Turns to the text that has a fault at some line. */
  private showFault(): void {
    const { fault } = this.editor.level.peek();
    if (fault?.error.line) this.panel.value = fault.path === RULES ? "rules" : "case";
  }

  /** Sets the playhead for each new script. */
  private cuePlans(): void {
    const { playhead, editor } = this;
    /** The files that were last opened, until their plan has played. */
    let fresh: unknown;
    effect(() => {
      void editor.openings.value;
      fresh = editor.files.peek();
      this.camera.fit();
    });
    effect(() => {
      const { length } = this.script.value.plan;
      if (this.mode.value === "build") return playhead.reset(length);
      playhead.reset(length, length > playhead.length.peek() ? length - 1 : length);
      playhead.glideTo(length);
    });
    effect(() => {
      const isFinal = this.analysis.bounds.value.status === "optimal";
      if (!isFinal || fresh !== editor.files.peek()) return;
      fresh = undefined;
      // After the effect above has loaded the plan.
      if (this.autoplay && this.mode.peek() === "build") queueMicrotask(() => playhead.play());
    });
  }
}
