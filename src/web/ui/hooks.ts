import { effect } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Playhead } from "../state/playhead.js";
import { isTyping } from "./browser.js";

const LONGEST_FRAME_SECONDS = 0.25;
const STEADY_MILLISECONDS = 180;

/** Lets time pass for a playhead while it has somewhere to go. */
export function useClock(playhead: Playhead): void {
  useEffect(
    () =>
      effect(() => {
        if (!playhead.moving.value) return undefined;
        let before = performance.now();
        let frame = requestAnimationFrame(function tick() {
          const now = performance.now();
          frame = requestAnimationFrame(tick);
          playhead.tick(Math.min((now - before) / 1000, LONGEST_FRAME_SECONDS));
          before = now;
        });
        return () => cancelAnimationFrame(frame);
      }),
    [playhead],
  );
}

/** A handler for each key, by names such as `z`, `ArrowUp`, `Shift+ArrowUp` and `Control+z`. */
export type Keys = Readonly<Record<string, (() => void) | undefined>>;

export function dispatchKey(keys: Keys, event: KeyboardEvent): void {
  if (event.altKey || event.defaultPrevented) return;
  const control = event.ctrlKey || event.metaKey;
  const named = event.key.length > 1;
  // Some layouts need Shift for digits and signs, so alone it counts only on named keys.
  const shift = event.shiftKey && (named || control);
  const key = named ? event.key : event.key.toLowerCase();
  const handler = keys[`${control ? "Control+" : ""}${shift ? "Shift+" : ""}${key}`];
  if (!handler) return;
  event.preventDefault();
  handler();
}

/** Keys that work anywhere on the page, unless the focused control has a use for them. */
export function useKeys(keys: Keys): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const { target, key } = event;
      const on = (selector: string): boolean =>
        target instanceof Element && !!target.closest(selector);
      const taken =
        // A list needs only the named keys. A letter that the page uses must not pick an option.
        (on("select") ? key.length > 1 || key === " " : isTyping(target)) ||
        on("dialog") ||
        (key.startsWith("Arrow") && on("[type=range]")) ||
        ([" ", "Enter"].includes(key) && on("button, a, input, [role=button]"));
      if (!taken) dispatchKey(keys, event);
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  });
}

/** Keeps the last settled value for a moment, so that a quick search does not make the page blink. */
export function useSteady<T>(value: T, pending: boolean): T {
  const settled = useRef(value);
  const [overdue, setOverdue] = useState(false);
  useEffect(() => {
    setOverdue(false);
    const timer = pending ? setTimeout(() => setOverdue(true), STEADY_MILLISECONDS) : undefined;
    return () => clearTimeout(timer);
  }, [pending]);
  if (!pending || overdue) settled.current = value;
  return settled.current;
}
