import type { VNode } from "preact";
import { useCallback } from "preact/hooks";
import type { LevelMap } from "../../../levels/rules/map.js";
import type { Size } from "../../state/numbers.js";
import { dark } from "../../ui/browser.js";
import { Canvas } from "../../ui/canvas.js";
import type { Pen } from "../../ui/pen.js";
import { paletteFor } from "../draw/palette.js";
import { drawThumbnail } from "../draw/scene.js";

export function Thumbnail({ map }: { readonly map: LevelMap }): VNode {
  const draw = useCallback(
    (pen: Pen, size: Size) => drawThumbnail(pen, size, paletteFor(dark.value), map),
    [map],
  );
  return <Canvas draw={draw} />;
}
