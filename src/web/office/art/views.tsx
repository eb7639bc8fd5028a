import { Image } from "lucide";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Files } from "../../formats/history.js";
import { Button } from "../../ui/controls.js";
import type { Tint } from "../draw/site.js";
import type { Level } from "../level/level.js";
import { Thumbnail } from "../level/thumbnail.js";
import type { Office } from "../office.js";
import { useArt } from "./art.js";

const STAGE_PIXELS = 16_000_000;

/** Puts the game's art on the stage, and turns between that and the cells as they were understood. */
export function ArtButton({ office }: { readonly office: Office }): VNode | null {
  const { editor, showsArt } = office;
  const art = useArt(editor.level.value, editor.work.value.pictures, STAGE_PIXELS);
  const isShown = showsArt.value;
  useLayoutEffect(() => {
    office.art.value = isShown ? art : undefined;
    return () => void (office.art.value = undefined);
  }, [art, isShown]);
  if (!art?.some(Boolean)) return null;
  return (
    <Button
      label="The game's art"
      icon={Image}
      look="icon"
      pressed={isShown}
      onClick={() => (showsArt.value = !isShown)}
    />
  );
}

interface Props {
  readonly level: Level;
  readonly pictures: Files | undefined;
  /** The most that its art may have. */
  readonly pixels: number;
  readonly tint?: Tint;
}

export function ArtThumbnail({ level, pictures, pixels, tint }: Props): VNode {
  return <Thumbnail map={level.map} art={useArt(level, pictures, pixels)} tint={tint} />;
}
