/** A focused field or button would take the keys that are meant for the game, so the board takes the focus. */
export function focusBoard(): void {
  // After the render that is already queued, which may put another board in this one's place.
  queueMicrotask(() => {
    document.querySelector<HTMLElement>("[data-board]")?.focus({ preventScroll: true });
  });
}
