import { untracked, useComputed, useSignalEffect } from "@preact/signals";
import { LocateFixed, Maximize, Minus, Plus } from "lucide";
import type { VNode } from "preact";
import { useCallback, useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Point } from "../../../levels/rules/map.js";
import { strokesOf } from "../../formats/work.js";
import type { Size } from "../../state/numbers.js";
import { calm, dark } from "../../ui/browser.js";
import { Canvas } from "../../ui/canvas.js";
import { Button } from "../../ui/controls.js";
import { dispatchKey, type Keys, useClock, useKeys } from "../../ui/hooks.js";
import { lazy } from "../../ui/lazy.js";
import type { Pen } from "../../ui/pen.js";
import { drawBackdrop } from "../draw/backdrop.js";
import { placeAt } from "../draw/motion.js";
import { type Palette, paletteFor } from "../draw/palette.js";
import { drawScene, type Scene } from "../draw/scene.js";
import { nameOfRules } from "../level/games.js";
import { isPaintedOver, type Level } from "../level/level.js";
import type { Office } from "../office.js";
import { listenForGestures } from "./gestures.js";

const ArtButton = lazy(async () => (await import("../art/views.js")).ArtButton);
const Ending = lazy(async () => (await import("../playing/try-it.js")).Ending);

const ZOOM_STEP = 1.5;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function positionOf({ playhead, script }: Office): number {
  return Math.min(
    calm.value ? playhead.step.value : playhead.position.value,
    script.value.plan.length,
  );
}

function escapeeOf(office: Office): Point {
  const position = positionOf(office);
  const [x, y] = placeAt(office.script.value, Math.floor(position), position % 1);
  return { x: x - 0.5, y: y - 1 };
}

function paintedCells({ files, source, map, fault }: Level): Point[] {
  const cells = (fault ? [] : strokesOf(files, source.name)).map(([name, x, y]) => {
    const room = map.setting?.world?.rooms.find((it) => it.name === name);
    return { x: x + (room?.x ?? 0), y: y + (room?.y ?? 0) };
  });
  return [...new Map(cells.map((cell) => [`${cell.x} ${cell.y}`, cell])).values()];
}

function sceneOf(office: Office, palette: Palette): Scene {
  const { editor, script, brush, attempt, analysis, playhead } = office;
  const [map, art] = [editor.map.value, office.art.value];
  const bare = art && paintedCells(editor.level.value);
  const scene = { map, art, bare, script: script.value, position: positionOf(office) };
  if (office.mode.value === "play") {
    const offers = playhead.moving.value ? undefined : attempt.offers.value;
    return { ...scene, offers, hinted: office.hint.action.value };
  }
  const [reason, softlocks] = [analysis.reason.value, analysis.softlocks.value];
  const tint =
    reason?.kind === "sealed" && reason.reach
      ? { cells: reason.reach.cells, color: palette.route }
      : softlocks.plan && office.showsSoftlocks.value && office.mindsSoftlocks.value
        ? { cells: softlocks.cells, color: palette.stuck }
        : undefined;
  const miss = reason?.kind === "sealed" ? reason.reach?.miss : undefined;
  return { ...scene, tint, miss, cursor: brush.cursor.value, endsStuck: !!office.wayIn.value };
}

function cursorKeys({ brush, camera }: Office): Keys {
  const walk = (dx: number, dy: number): Point => {
    const cell = brush.moveCursor(dx, dy);
    camera.follow(cell);
    return cell;
  };
  const use = (): void => void brush.press(walk(0, 0));
  const keys: Record<string, () => void> = { " ": use, Enter: use };
  for (const [key, [dx, dy]] of Object.entries(ARROWS)) {
    keys[key] = () => walk(dx, dy);
    keys[`Control+${key}`] = () => walk(10 * dx, 10 * dy);
    keys[`Shift+${key}`] = () => {
      const stroke = brush.press(walk(0, 0));
      const cell = walk(dx, dy);
      stroke?.(cell);
    };
  }
  return keys;
}

/** On a canvas of its own, which need not be drawn again for each frame. */
function drawSky(pen: Pen, size: Size): void {
  drawBackdrop(pen, size, paletteFor(dark.value));
}

export function Stage({ office }: { readonly office: Office }): VNode {
  const { camera, playhead } = office;
  const building = office.mode.value === "build";
  const surface = useRef<HTMLDivElement>(null);
  useClock(playhead);
  useLayoutEffect(() => listenForGestures(surface.current as HTMLElement, office), [office]);
  useSignalEffect(() => {
    // The camera follows the playhead only. After an edit it must stay where the user is painting.
    const position = playhead.position.value;
    if (position > 0 || playhead.moving.peek()) camera.follow(untracked(() => escapeeOf(office)));
  });
  // On a phone, the buttons that change what is on the stage may be below it.
  const [place, wayIn] = [office.editor.place.value, office.wayIn.value];
  useEffect(() => () => surface.current?.scrollIntoView({ block: "nearest" }), [place, wayIn]);
  const draw = useCallback(
    (pen: Pen) => {
      const palette = paletteFor(dark.value);
      drawScene(pen, camera.view.value, palette, sceneOf(office, palette));
    },
    [office],
  );
  const resize = useCallback((size: Size) => void (camera.screen.value = size), [office]);
  return (
    <div class="stage">
      <Canvas draw={drawSky} />
      <div
        ref={surface}
        class="surface"
        data-tool={building ? office.brush.tool.value : "move view"}
        role="application"
        aria-label={
          building
            ? "Office map. Arrows move the cursor, Space paints."
            : "Office map. Arrows move you."
        }
        tabIndex={0}
        onKeyDown={(event) => building && dispatchKey(cursorKeys(office), event)}
      >
        <Canvas draw={draw} onResize={resize} />
      </div>
      <Title office={office} />
      <ZoomButtons office={office} />
      {building ? <CursorReadout office={office} /> : <Ending office={office} />}
    </div>
  );
}

/** The level's name, and marks for other rules than the built-in ones and for a failed save. */
function Title({ office }: { readonly office: Office }): VNode {
  const { editor, library, mode, panel } = office;
  const rules = useComputed(() => nameOfRules(editor.rules.value)).value;
  const { files, source } = editor.level.value;
  const showRules = (): void => {
    mode.value = "build";
    panel.value = "rules";
  };
  return (
    <div class="title">
      <h2>
        {editor.entry.value.name.value}
        {editor.sources.value.length > 1 && `: ${source.title}`}
      </h2>
      {rules !== "Office" && (
        <button type="button" title="Show this level's rules" onClick={showRules}>
          {rules}
        </button>
      )}
      {isPaintedOver(files, source) && (
        <p title="The editor's own file is unchanged">Painted over</p>
      )}
      {library.refused.value.includes(editor.entry.value) && <p class="fault">Not saved</p>}
    </div>
  );
}

function CursorReadout({ office }: { readonly office: Office }): VNode {
  return (
    <p class="readout" aria-live="polite">
      {office.brush.describeCursor()}
    </p>
  );
}

function ZoomButtons({ office }: { readonly office: Office }): VNode {
  const { camera } = office;
  const zoomIn = (): void => camera.zoom(ZOOM_STEP);
  const zoomOut = (): void => camera.zoom(1 / ZOOM_STEP);
  const fit = (): void => camera.fit();
  const find = (): void => camera.closeUp(escapeeOf(office));
  useKeys({ "+": zoomIn, "=": zoomIn, "-": zoomOut, "0": fit, f: find });
  return (
    <div class="zoom" role="group" aria-label="Zoom">
      {office.editor.work.value.pictures && <ArtButton office={office} />}
      <Button label="Zoom out" icon={Minus} look="icon" shortcut="-" onClick={zoomOut} />
      <Button label="Zoom in" icon={Plus} look="icon" shortcut="+" onClick={zoomIn} />
      <Button label="Fit the map" icon={Maximize} look="icon" shortcut="0" onClick={fit} />
      <Button label="Find the escapee" icon={LocateFixed} look="icon" shortcut="F" onClick={find} />
    </div>
  );
}
