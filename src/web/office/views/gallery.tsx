import { Building, Building2, type IconNode, LoaderCircle, Pickaxe, Plus, Puzzle } from "lucide";
import type { ComponentChildren, VNode } from "preact";
import { useCallback } from "preact/hooks";
import { OFFICE } from "../state/level.js";
import type { OfficeMap } from "../../../office/rules/map.js";
import type { Size } from "../../state/numbers.js";
import { dark } from "../../ui/browser.js";
import { Canvas } from "../../ui/canvas.js";
import { Icon } from "../../ui/controls.js";
import type { Pen } from "../../ui/pen.js";
import { paletteFor } from "../draw/palette.js";
import { drawThumbnail } from "../draw/scene.js";
import { PUBLISHED, RECIPES } from "../state/catalog.js";
import { emptyRoom } from "../state/edits.js";
import type { Office } from "../state/office.js";

const ICONS: Readonly<Record<string, IconNode>> = {
  Puzzle,
  Rubble: Pickaxe,
  Tower: Building,
  Megatower: Building2,
};

/** The gallery of published and generated maps. */
export function Gallery({ office }: { readonly office: Office }): VNode {
  const { editor } = office;
  return (
    <section class="gallery" aria-label="Maps">
      <Tile
        name="Empty"
        detail="20×10"
        onClick={() => editor.open("Untitled", { ...OFFICE, map: emptyRoom(20, 10), chance: 50 })}
      >
        <Icon of={Plus} />
      </Tile>
      {RECIPES.map((recipe) => (
        <Tile
          key={recipe}
          name={recipe.name}
          detail={`new ${recipe.width}×${recipe.height}`}
          busy={office.making.value === recipe}
          onClick={() => void office.generate(recipe)}
        >
          <Icon of={office.making.value === recipe ? LoaderCircle : ICONS[recipe.name]} />
        </Tile>
      ))}
      {PUBLISHED.map(({ name, map, chance }) => (
        <Tile
          key={name + chance}
          name={name.replace("-", " ")}
          detail={`at ${chance}%`}
          onClick={() => editor.open(name, { ...OFFICE, map, chance })}
        >
          <Thumbnail map={map} />
        </Tile>
      ))}
    </section>
  );
}

interface TileProps {
  readonly name: string;
  readonly detail: string;
  readonly busy?: boolean;
  readonly onClick: () => void;
  readonly children: ComponentChildren;
}

function Tile({ name, detail, busy, onClick, children }: TileProps): VNode {
  return (
    <button type="button" class="tile" aria-busy={busy} onClick={onClick}>
      <span class="art">{children}</span>
      <b>{name}</b> <small>{detail}</small>
    </button>
  );
}

export function Thumbnail({ map }: { readonly map: OfficeMap }): VNode {
  const draw = useCallback(
    (pen: Pen, size: Size) => drawThumbnail(pen, size, paletteFor(dark.value), map),
    [map],
  );
  return <Canvas draw={draw} />;
}
