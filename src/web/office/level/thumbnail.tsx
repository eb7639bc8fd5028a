import type { VNode } from "preact";
import { useCallback } from "preact/hooks";
import type { Size } from "../../state/numbers.js";
import { dark } from "../../ui/browser.js";
import { Canvas } from "../../ui/canvas.js";
import type { Pen } from "../../ui/pen.js";
import { paletteFor } from "../draw/palette.js";
import { drawThumbnail, type Scene } from "../draw/scene.js";

export function Thumbnail({ map, art, tint }: Pick<Scene, "map" | "art" | "tint">): VNode {
  const draw = useCallback(
    (pen: Pen, size: Size) => drawThumbnail(pen, size, paletteFor(dark.value), { map, art, tint }),
    [map, art, tint],
  );
  return <Canvas draw={draw} />;
}
