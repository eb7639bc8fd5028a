/** Mouse, pen and touch on the stage. */
import type { Point } from "../../../levels/rules/map.js";
import type { Stroke } from "../editing/brush.js";
import { toMap } from "./camera.js";
import { offerNear } from "../playing/offers.js";
import type { Office } from "../office.js";

const MIDDLE_BUTTON = 1;
const RIGHT_BUTTON = 2;
/** A second finger within this time of the first makes a pinch, and the first paints nothing. */
const PINCH_MILLISECONDS = 90;
const TAP_PIXELS = 10;

/** Returns a function that stops listening. */
export function listenForGestures(stage: HTMLElement, office: Office): () => void {
  const { brush, camera, mode, attempt } = office;
  /** Where a lone pointer went down, until it has moved too far for a tap. */
  let tap: Point | undefined;
  const pointers = new Map<number, Point>();
  let stroke: Stroke | undefined;
  let waiting: { readonly press: () => void; readonly timer: number } | undefined;

  const pixelOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = stage.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const endWait = (pressing: boolean): void => {
    clearTimeout(waiting?.timer);
    if (pressing) waiting?.press();
    waiting = undefined;
  };

  const down = (event: PointerEvent): void => {
    stage.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    endWait(false);
    stroke = undefined;
    tap = pointers.size === 1 && event.button === 0 ? pixelOf(event) : undefined;
    if (pointers.size > 1 || event.button === MIDDLE_BUTTON || mode.peek() !== "build") return;
    const cell = camera.cellAt(pixelOf(event));
    const press = (): void => {
      const erases = event.button === RIGHT_BUTTON && brush.tool.peek() !== "move view";
      stroke = brush.press(cell, erases ? "empty" : undefined);
    };
    if (event.pointerType !== "touch") return press();
    waiting = { press, timer: window.setTimeout(() => endWait(true), PINCH_MILLISECONDS) };
  };

  const move = (event: PointerEvent): void => {
    const now = pixelOf(event);
    const before = pointers.get(event.pointerId);
    if (event.pointerType !== "touch") brush.pointAt(camera.cellAt(now));
    if (tap && Math.hypot(now.x - tap.x, now.y - tap.y) > TAP_PIXELS) tap = undefined;
    if (!before || waiting || (tap && !stroke)) return;
    pointers.set(event.pointerId, now);
    if (stroke) return stroke(camera.cellAt(now));
    camera.pan((now.x - before.x) / pointers.size, (now.y - before.y) / pointers.size);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return;
    const span = (point: Point): number => Math.hypot(point.x - other.x, point.y - other.y) || 1;
    camera.zoom(span(now) / span(before), { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 });
  };

  const up = (event: PointerEvent): void => {
    endWait(event.type === "pointerup");
    if (tap && event.type === "pointerup" && mode.peek() === "play") {
      attempt.accept(offerNear(attempt.offers.peek(), toMap(camera.view.peek(), tap)));
    }
    tap = undefined;
    pointers.delete(event.pointerId);
    stroke = undefined;
  };

  const wheel = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad arrives as small turns of the wheel with Ctrl held.
    camera.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.008 : 0.002)), pixelOf(event));
  };

  const listening = new AbortController();
  const options = { signal: listening.signal, passive: false };
  stage.addEventListener("pointerdown", down, options);
  stage.addEventListener("pointermove", move, options);
  stage.addEventListener("pointerup", up, options);
  stage.addEventListener("pointercancel", up, options);
  stage.addEventListener("pointerleave", () => brush.pointAt(undefined), options);
  stage.addEventListener("wheel", wheel, options);
  stage.addEventListener("contextmenu", (event) => event.preventDefault(), options);
  return () => listening.abort();
}
