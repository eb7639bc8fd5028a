/** The lines of a draft, as fields. */
import type { VNode } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { printable } from "../../../base/text.js";
import { UNKNOWN_KIND } from "../../../levels/init/questions.js";
import { FIXTURE_SORTS } from "../../../levels/rules/fixtures.js";
import { meaningWords } from "../../../levels/rules/game.js";
import type { Files } from "../../formats/history.js";
import type { Size } from "../../state/numbers.js";
import { Canvas } from "../../ui/canvas.js";
import type { Pen } from "../../ui/pen.js";
import { drawSprite, imagesOf } from "../art/art.js";
import { visitSprites } from "../art/pictures.js";
import { lookOf } from "../art/sprites.js";
import { capitalized } from "../editing/meanings.js";
import { canIgnore, type Intake, type Row } from "./intake.js";

/** How to draw each thing that has a picture, by its look. */
type Looks = ReadonlyMap<string, (pen: Pen, size: Size) => void>;

const MOST_LOOKS = 3;

export function useLooks(files: Files, pictures: Files | undefined): Looks {
  const [looks, setLooks] = useState<Looks>(new Map());
  useEffect(() => {
    if (!pictures) return;
    void imagesOf(pictures).then((images) => {
      const found = new Map<string, (pen: Pen, size: Size) => void>();
      visitSprites(files, (sprite, path) => {
        const image = !found.has(sprite.look) && images(path, sprite.image);
        if (!image) return;
        found.set(sprite.look, (pen, { width }) => {
          const [, , wide, tall] = sprite.part;
          const [across, down] = [wide, tall].map((it) => (width * it) / Math.max(wide, tall));
          const place = [across, 0, 0, down, (width - across) / 2, (width - down) / 2] as const;
          pen.imageSmoothingEnabled = wide > width;
          drawSprite(pen, image, { ...sprite, place, opacity: 1 });
        });
      });
      setLooks(found);
    });
  }, [files, pictures]);
  return looks;
}

interface Props {
  readonly intake: Intake;
  readonly row: Row;
}

export function NumberRow({ intake, row: { head, value, remark } }: Props): VNode {
  return (
    <label class="choice">
      {capitalized(head)}
      <input
        key={intake.game.value}
        defaultValue={value === "?" ? "" : value}
        placeholder={remark}
        title={remark}
        onInput={({ currentTarget }) => intake.answer(head, currentTarget.value)}
      />
    </label>
  );
}

export function MeaningRow({
  intake,
  row: { head, value, remark, things = [] },
  looks,
  onPoint,
}: Props & { readonly looks: Looks; readonly onPoint: () => void }): VNode {
  const listId = useId();
  const { kinds, physics } = intake.understood.value;
  const named = [...FIXTURE_SORTS, ...(physics ? ["spring"] : [])];
  const plain = meaningWords(kinds).filter(
    (it) => it !== UNKNOWN_KIND && !it.startsWith("spring "),
  );
  const [first, ...rest] = value.split(" ");
  const takesName = named.includes(first) && !plain.includes(first);
  const word = takesName ? first : value;
  const words = new Set([word, ...plain, ...named, ...(canIgnore(head) ? ["ignore"] : [])]);
  const choose = (chosen: string): void =>
    intake.answer(head, plain.includes(chosen) || !named.includes(chosen) ? chosen : `${chosen} ?`);
  const shown = printable(head.replace(/^\w+ /, "").replace(/^"([^"]*)"$/, "$1"));
  const pictures = [...new Set(things.flat().map(lookOf))].flatMap((it) => looks.get(it) ?? []);
  return (
    <div
      class="meaning-row"
      data-open={value.endsWith("?")}
      onPointerEnter={onPoint}
      onFocusIn={onPoint}
    >
      {pictures.slice(0, MOST_LOOKS).map((draw) => (
        <i key={draw}>
          <Canvas draw={draw} />
        </i>
      ))}
      <p>
        <code>{shown}</code> <small>{remark}</small>
      </p>
      <div>
        <select
          aria-label={shown}
          value={word}
          onChange={({ currentTarget }) => choose(currentTarget.value)}
        >
          {[...words].map((it) => (
            <option key={it}>{it}</option>
          ))}
        </select>
        {takesName && (
          <input
            key={first}
            aria-label={`${first === "spring" ? "Speed" : "Name"} for ${shown}`}
            placeholder={first === "spring" ? "speed" : "name"}
            autocapitalize="off"
            list={listId}
            defaultValue={rest.join(" ").replace(/^\?$/, "")}
            onInput={({ currentTarget }) =>
              intake.answer(head, `${first} ${currentTarget.value.trim() || "?"}`)
            }
          />
        )}
        {takesName && (
          <datalist id={listId}>
            {[...new Set(things.flat().flatMap(({ keys }) => [...keys.keys()]))].map((key) => (
              <option key={key} value={`{${key}}`} />
            ))}
          </datalist>
        )}
      </div>
    </div>
  );
}
