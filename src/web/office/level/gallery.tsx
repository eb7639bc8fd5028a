import { useComputed } from "@preact/signals";
import { Building, Building2, type IconNode, LoaderCircle, Pickaxe, Plus, Puzzle } from "lucide";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Button, Icon } from "../../ui/controls.js";
import { EMPTY_SIZE, emptyLevel, type Example, examplesOf, RECIPES } from "./catalog.js";
import { GAME_NAMES, type GameName, gameOf } from "./games.js";
import type { Office } from "../office.js";
import { Thumbnail } from "./thumbnail.js";

const ICONS: Readonly<Record<string, IconNode>> = {
  Puzzle,
  Rubble: Pickaxe,
  Tower: Building,
  Megatower: Building2,
};

/** The shipped games, and the levels of the one that is on the page. */
export function Gallery({ office }: { readonly office: Office }): VNode {
  const { editor } = office;
  const current = useComputed(() => gameOf(editor.level.value.rules)).value;
  const game = current ?? "Office";
  const examples = useMemo(() => examplesOf(game), [game]);
  const strip = useRef<HTMLElement>(null);
  useLayoutEffect(() => void strip.current?.scrollTo(0, 0), [game]);
  const open = ({ name, level }: Example): void => editor.open(name, level);
  const choose = (name: GameName): void => open(examplesOf(name)[0]);
  return (
    <section ref={strip} class="gallery" aria-label="Maps">
      <div class="switch" role="group" aria-label="Game">
        {GAME_NAMES.map((name) => (
          <Button
            key={name}
            label={name === "Office" ? "Office puzzle" : name}
            pressed={name === current}
            onClick={() => choose(name)}
          />
        ))}
      </div>
      <Tile
        name="Empty"
        detail={`${EMPTY_SIZE.width}×${EMPTY_SIZE.height}`}
        onClick={() => editor.open("Untitled", emptyLevel(game))}
      >
        <Icon of={Plus} />
      </Tile>
      {(game === "Office" ? RECIPES : []).map((recipe) => (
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
      {examples.map(({ name, level }) => (
        <Tile
          key={level}
          name={name}
          detail={
            game === "Office" ? `at ${level.chance}%` : `${level.map.width}×${level.map.height}`
          }
          onClick={() => open({ name, level })}
        >
          <Thumbnail map={level.map} />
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
