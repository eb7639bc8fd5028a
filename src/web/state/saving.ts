/** Keeps the game of the maze page across reloads. */
import { effect } from "@preact/signals";
import { messageOf } from "../../base/errors.js";
import { makeReplay, parseReplay } from "../../maze/formats/replay.js";
import type { Store } from "../library/store.js";
import type { App, Page } from "./app.js";

interface Slot {
  readonly name: Page;
  /** Reads the signals whose change calls for saving. */
  readonly watch: () => unknown;
  readonly make: () => string;
  readonly restore: (text: string) => void;
}

const QUIET_MILLISECONDS = 200;

function keyOf(name: Page): string {
  return `getaway.${name}`;
}

function slotsOf({ arena }: App): Slot[] {
  return [
    {
      name: "maze",
      watch: () => arena.own.value.playhead.length.value,
      make: () => makeReplay(arena.own.peek().replay()),
      restore: (text) => arena.resume(parseReplay(text)),
    },
  ];
}

/** Restores what was saved, and saves each change soon after. Returns a function that saves now. */
export function keepWork(app: App, store: Store): () => void {
  const changed = new Set<Slot>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const save = (): void => {
    for (const { name, make } of changed) {
      void app.notices.attempt(`This browser cannot keep your ${name} for a reload`, () =>
        store.setItem(keyOf(name), make()),
      );
    }
    changed.clear();
  };
  for (const slot of slotsOf(app)) {
    void app.notices.attempt(`Cannot restore your saved ${slot.name}`, () => restore(slot, store));
    // Only a change is written, so that merely looking in one tab cannot undo work in another.
    let begun = false;
    effect(() => {
      slot.watch();
      if (begun) {
        changed.add(slot);
        clearTimeout(timer);
        timer = setTimeout(save, QUIET_MILLISECONDS);
      }
      begun = true;
    });
  }
  return save;
}

function restore(slot: Slot, store: Store): void {
  const text = store.getItem(keyOf(slot.name));
  if (text === null) return;
  try {
    slot.restore(text);
  } catch (error) {
    // A newer release may have written it, and the next change would overwrite it.
    const aside = `${keyOf(slot.name)}.unreadable`;
    store.setItem(aside, text);
    throw new Error(`${messageOf(error)}. A copy is kept in local storage as "${aside}".`);
  }
}
