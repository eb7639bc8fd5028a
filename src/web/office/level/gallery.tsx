import { useComputed } from "@preact/signals";
import {
  Building,
  Building2,
  Castle,
  FolderOpen,
  type IconNode,
  LoaderCircle,
  Pickaxe,
  Plus,
  Puzzle,
} from "lucide";
import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Button, chooseFiles, Icon } from "../../ui/controls.js";
import { lazy } from "../../ui/lazy.js";
import { EMPTY_SIZE, emptyLevel, examplesOf, RECIPES } from "./catalog.js";
import { GAME_NAMES, type GameName, shippedAs } from "./games.js";
import { drawingIn, readLevel } from "./level.js";
import type { Office } from "../office.js";
import { Thumbnail } from "./thumbnail.js";

const Levels = lazy(async () => (await import("../solving/levels.js")).Levels);

const ICONS: Readonly<Record<string, IconNode>> = {
  Puzzle,
  Rubble: Pickaxe,
  Tower: Building,
  Megatower: Building2,
};

interface Props {
  readonly office: Office;
  readonly onFiles: (files: readonly File[]) => void;
}

/** The shipped games, and the levels of the game that is on the page. */
export function Gallery({ office, onFiles }: Props): VNode {
  const { editor } = office;
  const isOwn = useComputed(() => {
    const sources = editor.sources.value;
    return sources.length > 1 || sources.some(({ texts }) => texts.size === 0);
  }).value;
  const current = useComputed(() => shippedAs(editor.rules.value)).value;
  const choose = (game: GameName): void => {
    const [{ name, files }] = examplesOf(game);
    editor.open(name, { files });
  };
  return (
    <section class="gallery" aria-label="Maps">
      <div class="switch" role="group" aria-label="Game">
        {GAME_NAMES.map((name) => (
          <Button
            key={name}
            label={name === "Office" ? "Office puzzle" : name}
            pressed={name === current && !isOwn}
            onClick={() => choose(name)}
          />
        ))}
        <Button
          label="Your folder"
          icon={FolderOpen}
          pressed={isOwn}
          onClick={() => chooseFiles(onFiles, true)}
        />
      </div>
      {isOwn ? (
        <Levels office={office} />
      ) : (
        <Examples key={current} office={office} game={current ?? "Office"} />
      )}
    </section>
  );
}

function Examples({ office, game }: { readonly office: Office; readonly game: GameName }): VNode {
  const { editor } = office;
  const examples = useMemo(
    () =>
      examplesOf(game).map(({ name, files }) => {
        const source = drawingIn(files);
        return { name, files, level: source && readLevel(files, source) };
      }),
    [game],
  );
  return (
    <div class="strip">
      <Tile
        name="Empty"
        detail={`${EMPTY_SIZE.width}×${EMPTY_SIZE.height}`}
        onClick={() => editor.open("Untitled", { files: emptyLevel(game) })}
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
      {examples.map(({ name, files, level }) => (
        <Tile
          key={files}
          name={name}
          detail={
            !level
              ? "a world"
              : game === "Office"
                ? `at ${level.chance}%`
                : `${level.map.width}×${level.map.height}`
          }
          onClick={() => editor.open(name, { files })}
        >
          {level ? <Thumbnail map={level.map} /> : <Icon of={Castle} />}
        </Tile>
      ))}
    </div>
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
