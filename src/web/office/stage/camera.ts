import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { LevelMap, Point } from "../../../levels/rules/map.js";
import { clamp, type Size } from "../../state/numbers.js";

/** `x` and `y` are the place on the map, in cells, at the middle of the screen. */
export interface Aim extends Point {
  /** Pixels per cell. */
  readonly scale: number;
}

/** The part of the map on a screen. */
export type View = Aim & Size;

const LARGEST_SCALE = 120;
const LARGEST_FIT = 64;
const EDGE_CELLS = 3;
const CLOSE_SCALE = 28;
const LEAST_PLAYABLE_SCALE = 16;

export function toMap(view: View, pixel: Point): Point {
  return {
    x: view.x + (pixel.x - view.width / 2) / view.scale,
    y: view.y + (pixel.y - view.height / 2) / view.scale,
  };
}

/** Shows a whole map, with room around it for the last step outside. */
export function fitting(map: Size, screen: Size, margin = 3): Aim {
  const across = (screen.width * 0.97) / (map.width + margin);
  const down = (screen.height * 0.97) / (map.height + margin * 0.7);
  return { x: map.width / 2, y: map.height / 2, scale: Math.min(across, down, LARGEST_FIT) };
}

/** Shows the whole map until the user pans or zooms. */
export class Camera {
  readonly screen = signal<Size>({ width: 800, height: 500 });
  private readonly aim = signal<Aim | undefined>(undefined);
  private readonly whole = computed(() => fitting(this.map.value, this.screen.value));

  readonly view = computed((): View => {
    const { width, height } = this.map.value;
    const { x, y, scale } = this.aim.value ?? this.whole.value;
    return { ...this.screen.value, x: clamp(x, -1, width + 1), y: clamp(y, -1, height + 1), scale };
  });

  constructor(private readonly map: ReadonlySignal<LevelMap>) {}

  fit(): void {
    this.aim.value = undefined;
  }

  cellAt(pixel: Point): Point {
    const { x, y } = toMap(this.view.peek(), pixel);
    return { x: Math.floor(x), y: Math.floor(y) };
  }

  /** Drags the map by so many pixels. */
  pan(dx: number, dy: number): void {
    const { x, y, scale } = this.view.peek();
    this.aim.value = { x: x - dx / scale, y: y - dy / scale, scale };
  }

  /** The place under `pixel`, or else the middle, stays where it is. */
  zoom(factor: number, pixel?: Point): void {
    const view = this.view.peek();
    const scale = clamp(view.scale * factor, this.whole.peek().scale / 2, LARGEST_SCALE);
    const pivot = pixel ? toMap(view, pixel) : view;
    const kept = view.scale / scale;
    const [x, y] = [pivot.x + (view.x - pivot.x) * kept, pivot.y + (view.y - pivot.y) * kept];
    this.aim.value = { x, y, scale };
  }

  closeUp({ x, y }: Point): void {
    this.aimWithin({ x: x + 0.5, y, scale: Math.max(CLOSE_SCALE, this.view.peek().scale) });
  }

  /** Zooms in if the cells are drawn too small to play on. */
  makeVisible(cell: Point): void {
    if (this.view.peek().scale < LEAST_PLAYABLE_SCALE) this.closeUp(cell);
  }

  /** Pans just enough to keep a cell well inside the screen. */
  follow(cell: Point): void {
    const { x, y, scale, width, height } = this.view.peek();
    if (scale <= this.whole.peek().scale) return;
    const [across, down] = [(0.3 * width) / scale, (0.3 * height) / scale];
    this.aimWithin({
      x: clamp(x, cell.x - across, cell.x + across),
      y: clamp(y, cell.y - down, cell.y + down),
      scale,
    });
  }

  /** Shows no more than a margin of what lies outside the map. */
  private aimWithin({ x, y, scale }: Aim): void {
    const within = (at: number, side: keyof Size): number => {
      const length = this.map.peek()[side];
      const half = Math.min(this.screen.peek()[side] / scale / 2 - EDGE_CELLS, length / 2);
      return clamp(at, half, length - half);
    };
    this.aim.value = { x: within(x, "width"), y: within(y, "height"), scale };
  }
}
