/** Ties the maze page's state to the browser. This is fetched when that page is first needed. */
import { Library } from "../library/library.js";
import type { Store } from "../library/store.js";
import type { Notices } from "../state/notices.js";
import { calm } from "../ui/browser.js";
import type { MazeEngine } from "../workers/maze-engine.js";
import { Arena } from "./state/arena.js";
import { GAMES } from "./state/saved-game.js";
import { keepBookmark } from "./views/bookmark.js";

export function startArena(
  startEngine: () => MazeEngine,
  store: Store,
  notices: Notices,
  place?: string,
): Arena {
  const arena = new Arena(startEngine, notices, new Library(GAMES, store, notices));
  calm.subscribe((wanted) => (arena.autoplay = !wanted));
  if (place !== undefined) arena.goTo(place);
  keepBookmark(arena);
  return arena;
}
