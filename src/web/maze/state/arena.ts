import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { counted } from "../../../base/text.js";
import type { BundledName } from "../../../maze/agent/bundled.js";
import { parseReplay, type Replay } from "../../../maze/formats/replay.js";
import { describeSetup, type Setup, setupIn } from "../../../maze/formats/setup.js";
import type { Direction } from "../../../maze/protocol/direction.js";
import { makeReply } from "../../../maze/protocol/reply.js";
import { Entry } from "../../library/entry.js";
import type { Library } from "../../library/library.js";
import type { Notices } from "../../state/notices.js";
import type { MazeEngine } from "../../workers/maze-engine.js";
import { Flask } from "./flask.js";
import { type Mode, parsePlace, type Place } from "./place.js";
import { Recording } from "./recording.js";
import { Runner } from "./runner.js";
import { mazeKey, type SavedGame, unplayed } from "./saved-game.js";

export const FIRST_PARAMETERS = { monsters: 5, jugs: 5, flask: 4, refill: 2, seed: 1234 };

/** An entry, and its game as it was after so many changes by other tabs. */
interface OpenEntry {
  readonly entry: Entry<SavedGame>;
  readonly game: Recording;
  readonly outsideChanges: number;
}

interface Watched {
  readonly game: Recording;
  readonly agent: BundledName;
  /** What to call its maze, if that is a drawn one. */
  readonly name: string;
}

/** Throws `InputError` if the maze of a new entry cannot be made. */
function load(entry: Entry<SavedGame>): OpenEntry {
  const game = new Recording(entry.content.peek().replay);
  return { entry, game, outsideChanges: entry.outsideChanges.peek() };
}

/** A generated maze is named by its command, and a drawn one keeps the name that it came with. */
function nameOf(setup: Setup, drawnName: string): string {
  return "parameters" in setup ? describeSetup(setup) : drawnName;
}

/** An entry that joins the library at its first move. */
function newEntry(setup: Setup, drawnName = ""): Entry<SavedGame> {
  return new Entry(nameOf(setup, drawnName), { own: true, replay: unplayed(setup) });
}

function isUnderWay(game: Recording): boolean {
  return game.history.latest.moves > 0 && !game.isOver;
}

/**
 * The maze page: the user's own game, an agent's game and an opened replay. Only a move changes a
 * library entry. Everything else turns to another entry, or makes one. A method that throws
 * `InputError` has changed nothing.
 */
export class Arena {
  private readonly current = signal<Mode>("play");
  private readonly played = signal(load(newEntry({ parameters: FIRST_PARAMETERS })));
  private readonly replayed = signal<OpenEntry | undefined>(undefined);
  private readonly watched = signal<Watched | undefined>(undefined);
  private readonly runner: Runner;

  readonly mode = computed(() => this.current.value);
  readonly agent = computed(() => this.watched.value?.agent ?? "escape2");
  readonly own = computed(() => this.played.value.game);
  readonly hasReplay = computed(() => this.replayed.value !== undefined);
  readonly flask = new Flask(computed(() => this.own.value.latest.value.flask));
  /** Whether an agent's game plays by itself. */
  autoplay = false;

  private readonly onScreen = computed(() => {
    const byMode = { play: this.played, watch: this.watched, replay: this.replayed };
    return byMode[this.current.value].value ?? this.played.value;
  });
  readonly shown = computed(() => this.onScreen.value.game);
  /** The entry on screen. An agent's game is none. */
  readonly entry = computed(() => {
    const shown = this.onScreen.value;
    return "entry" in shown ? shown.entry : undefined;
  });
  /** The name of that entry, or of the maze that an agent is in. */
  readonly name = computed(() => {
    const shown = this.onScreen.value;
    return "entry" in shown ? shown.entry.name.value : shown.name;
  });

  readonly place = computed(() => {
    const [mode, { entry, game }] = [this.current.value, this.played.value];
    return JSON.stringify({
      mode,
      // Renaming an entry is no step in the history.
      own: { id: entry.id.value, key: mazeKey(game.setup), name: entry.name.peek() },
      opened: this.replayed.value?.entry.id.value,
      agent: this.agent.value,
      watched:
        mode === "watch"
          ? { key: mazeKey(this.shown.value.setup), name: this.name.peek() }
          : undefined,
    } satisfies Place);
  });

  constructor(
    startEngine: () => MazeEngine,
    readonly notices: Notices,
    readonly library: Library<SavedGame>,
  ) {
    this.runner = new Runner(startEngine);
    const entries = library.entries.peek();
    const own = entries.find(({ content }) => content.peek().own);
    for (const entry of new Set([own, entries.at(0)])) if (entry) this.show(entry);
    effect(() => this.followLibrary());
  }

  /** Watch takes the maze on screen along. So does Explore, unless the user's game is under way. */
  switchTo(mode: Mode): void {
    const [{ setup }, own] = [this.shown.peek(), this.own.peek()];
    if (mode === this.current.peek()) return;
    if (mode === "watch") this.watch(setup, this.name.peek());
    else if (mode === "play" && !isUnderWay(own) && mazeKey(setup) !== mazeKey(own.setup)) {
      this.explore(this.gameIn(setup));
    } else this.current.value = mode;
  }

  /** Turns to another maze. In Explore, the same maze again starts a new game in it. */
  enter(setup: Setup): void {
    if (this.current.peek() === "play") this.explore(this.gameIn(setup));
    else this.watch(setup, this.name.peek());
  }

  chooseAgent(agent: BundledName, setup = this.shown.peek().setup): void {
    this.watch(setup, this.name.peek(), agent);
  }

  /** Opens a maze file or an `m` command. A pasted command keeps the choices that it does not make. */
  openMaze(text: string, fileName?: string): void {
    const named = setupIn(text);
    const { style, layout } = { layout: undefined, ...this.shown.peek().setup };
    const keepsChoices = "parameters" in named && fileName === undefined;
    const { setup } = new Recording(unplayed(keepsChoices ? { style, layout, ...named } : named));
    const name = fileName ?? nameOf(setup, "Pasted maze");
    const entry = this.library.add(name, { own: true, replay: unplayed(setup) });
    if (this.current.peek() === "play") this.explore(load(entry));
    else this.watch(setup, name);
  }

  openReplay(replay: Replay, name: string): void {
    const game = new Recording(replay);
    const entry = this.library.add(name, { own: false, replay });
    this.showReplay({ entry, game, outsideChanges: entry.outsideChanges.peek() });
  }

  show(entry: Entry<SavedGame>): void {
    if (entry.content.peek().own) this.showOwn(load(entry));
    else this.showReplay(load(entry));
  }

  startOver(): void {
    this.explore(load(newEntry(this.own.peek().setup, this.name.peek())));
  }

  review(): void {
    this.showReplay(load(this.played.peek().entry));
  }

  /** Gives the user a game of their own that goes on from the move on screen. */
  takeOver(): void {
    const game = this.shown.peek();
    const moves = game.playhead.step.peek();
    const replay = { ...game.setup, replies: game.history.replies.slice(0, moves) };
    const name = `${nameOf(game.setup, this.name.peek())}, from move ${moves}`;
    this.explore(load(this.library.add(name, { own: true, replay })));
  }

  /** Makes the user's move: the hurl that is aimed, if any, then the step. */
  walk(step: Direction): void {
    const { entry, game } = this.played.peek();
    if (game.isOver) return;
    batch(() => {
      game.extend({ turns: [{ reply: makeReply({ hurl: this.flask.takeHurl(), step }) }] });
      game.playhead.glideTo(Infinity);
      this.library.change(entry, () => ({ own: true, replay: game.replay() }));
    });
  }

  /** The game on screen. An agent's is played to its end first. */
  async wholeReplay(): Promise<Replay> {
    const game = this.shown.peek();
    if (game.growing.peek()) {
      this.notices.tell("The replay is saved as soon as the agent has finished.");
      await game.grownTo(Infinity);
      if (this.watched.peek()?.game !== game)
        throw new Error("the agent left that maze unfinished");
    }
    return game.replay();
  }

  /** Returns to what `place` once gave, as far as its entries still exist. */
  goTo(text: string): void {
    const place = parsePlace(text);
    if (!place || text === this.place.peek()) return;
    const { mode, own, opened, agent, watched } = place;
    const restore = (): void => {
      const { entry: present } = this.played.peek();
      const kept = present.id.peek() === own.id ? present : this.library.find(own.id);
      const entry = kept ?? newEntry(parseReplay(own.key), own.name);
      const replay = this.library.find(opened);
      if (entry !== present) this.showOwn(load(entry));
      if (replay && replay !== this.replayed.peek()?.entry) this.showReplay(load(replay));
      if (watched) this.watch(parseReplay(watched.key), watched.name, agent);
      else this.current.value = mode === "replay" && replay ? mode : "play";
    };
    void this.notices.attempt("Cannot return to that game", () => batch(restore));
  }

  /** Puts the playhead of a replay or an agent's game where it was before a reload. */
  async resumeAt(move: number): Promise<void> {
    const game = this.shown.peek();
    if (this.current.peek() === "play") return;
    game.resumed = true;
    await game.grownTo(move);
    game.playhead.seek(move);
  }

  /** The user's unfinished game in a maze, other than the one in Explore, or else a new one. */
  private gameIn(setup: Setup): OpenEntry {
    const fresh = load(newEntry(setup, this.name.peek()));
    const key = mazeKey(fresh.game.setup);
    const isInMaze = (entry: Entry<SavedGame>): boolean => {
      const { own, replay } = entry.content.peek();
      return own && mazeKey(replay) === key;
    };
    if (isInMaze(this.played.peek().entry)) return fresh;
    const earlier = this.library.entries.peek().filter(isInMaze).map(load);
    return earlier.find(({ game }) => !game.isOver) ?? fresh;
  }

  /** Turns to another game of the user's, and says where the one under way has gone. */
  private explore(next: OpenEntry): void {
    const left = this.own.peek();
    this.showOwn(next);
    if (!isUnderWay(left)) return;
    const moves = counted(left.history.latest.moves, "move");
    this.notices.tell(`Your game of ${moves} is kept. Back or the Library returns to it.`);
  }

  private showOwn(next: OpenEntry, mode: Mode = "play"): void {
    batch(() => {
      next.game.playhead.seek(Infinity);
      this.flask.aim.value = undefined;
      this.played.value = next;
      this.current.value = mode;
    });
  }

  /** A broken game opens at its end, and a lost one at its last chance once that is found. */
  private showReplay(next: OpenEntry): void {
    const { game } = next;
    batch(() => {
      if (game.fault.peek() !== undefined) game.playhead.seek(Infinity);
      this.replayed.value = next;
      this.current.value = "replay";
    });
    void this.notices.attempt("Cannot examine this game", async () => {
      await this.runner.explain(game);
      if (!game.resumed && game.playhead.isAtStart) game.seekLastChance();
    });
  }

  private watch(setup: Setup, name: string, agent = this.agent.peek()): void {
    const game = new Recording(unplayed(setup));
    const last = this.watched.peek();
    const isSame = last?.agent === agent && mazeKey(last.game.setup) === mazeKey(game.setup);
    batch(() => {
      if (!isSame) this.watched.value = { game, agent, name };
      this.current.value = "watch";
    });
    if (isSame) return;
    void this.notices.attempt("The agent cannot play", async () => {
      if (await this.runner.play(game, agent)) await this.runner.explain(game);
    });
    void game.grownTo(1).then(() => {
      if (this.autoplay && !game.resumed) game.playhead.play();
    });
  }

  /** Keeps up with moves made in another tab, and leaves an entry that is deleted. */
  private followLibrary(): void {
    const deleted = this.library.deleted.value;
    const [played, replayed] = [this.played.value, this.replayed.value];
    const isStale = played.entry.outsideChanges.value !== played.outsideChanges;
    untracked(() => {
      if (replayed && deleted.includes(replayed.entry)) {
        this.replayed.value = undefined;
        if (this.current.value === "replay") this.current.value = "play";
      }
      if (deleted.includes(played.entry)) {
        this.showOwn(load(newEntry({ parameters: FIRST_PARAMETERS })), this.current.value);
      } else if (isStale) this.showOwn(load(played.entry), this.current.value);
    });
  }
}
