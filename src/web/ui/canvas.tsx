import { effect } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Size } from "../state/numbers.js";
import type { Pen } from "./pen.js";

interface Props {
  /** Called again, at most once a frame, when the size or any signal that it read changes. */
  readonly draw: (pen: Pen, size: Size) => void;
  readonly onResize?: (size: Size) => void;
  /** Without one, the picture is decoration. */
  readonly label?: string;
}

/** A canvas that fills its parent, measured in CSS pixels. */
export function Canvas({ draw, onResize, label }: Props): VNode {
  const element = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const canvas = element.current as HTMLCanvasElement;
    let frame = 0;
    let unwatch = (): void => {};
    const paint = (): void => {
      cancelAnimationFrame(frame);
      unwatch();
      let painted = false;
      unwatch = effect(() => {
        if (painted) frame = requestAnimationFrame(paint);
        else drawOn(canvas, draw);
        painted = true;
      });
    };
    const observer = new ResizeObserver(() => {
      if (canvas.clientWidth > 0 && canvas.clientHeight > 0) onResize?.(sizeOf(canvas));
      paint();
    });
    observer.observe(canvas);
    return () => {
      observer.disconnect();
      unwatch();
      cancelAnimationFrame(frame);
    };
  }, [draw, onResize]);
  return label ? (
    <canvas ref={element} role="img" aria-label={label} />
  ) : (
    <canvas ref={element} aria-hidden />
  );
}

function sizeOf(canvas: HTMLCanvasElement): Size {
  return { width: canvas.clientWidth, height: canvas.clientHeight };
}

function drawOn(canvas: HTMLCanvasElement, draw: Props["draw"]): void {
  const size = sizeOf(canvas);
  const pen = canvas.getContext("2d");
  if (!pen || size.width === 0 || size.height === 0) return;
  const ratio = Math.min(devicePixelRatio, 2);
  const [width, height] = [Math.round(size.width * ratio), Math.round(size.height * ratio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  pen.clearRect(0, 0, size.width, size.height);
  pen.lineCap = pen.lineJoin = "round";
  draw(pen, size);
}
