import {
  ArrowDown,
  ArrowLeft,
  ArrowRight,
  ArrowUp,
  Droplet,
  Footprints,
  type IconNode,
  Minus,
  Plus,
} from "lucide";
import type { VNode } from "preact";
import { type Direction, DIRECTIONS } from "../../../maze/protocol/direction.js";
import { look } from "../../../maze/rules/game.js";
import { Button, Icon } from "../../ui/controls.js";
import { useKeys } from "../../ui/hooks.js";
import type { Arena } from "../state/arena.js";

/** Indexed by `Direction`. */
export const COMPASS = [
  { name: "north", icon: ArrowUp, stepKey: "ArrowUp", aimKey: "w" },
  { name: "east", icon: ArrowRight, stepKey: "ArrowRight", aimKey: "d" },
  { name: "south", icon: ArrowDown, stepKey: "ArrowDown", aimKey: "s" },
  { name: "west", icon: ArrowLeft, stepKey: "ArrowLeft", aimKey: "a" },
] as const;

/** The controls for stepping and hurling, as keys and as buttons. */
export function Pads({ arena }: { readonly arena: Arena }): VNode {
  const { flask } = arena;
  const { aim, wanted } = flask;
  const [units, content] = [flask.units.value, flask.content.value];
  const keys: Record<string, () => void> = { Escape: () => (aim.value = undefined) };
  for (const way of DIRECTIONS) {
    const { stepKey, aimKey } = COMPASS[way];
    keys[stepKey] = () => arena.walk(way);
    keys[aimKey] = keys[`Shift+${stepKey}`] = () => flask.toggleAim(way);
  }
  for (let digit = 1; digit <= 9; digit++) keys[digit] = () => (wanted.value = digit);
  useKeys(keys);
  return (
    <section class="pads card" aria-label="Controls">
      <Pad
        verb="Aim"
        caption="Aim a hurl"
        keys="W A S D"
        icon={Droplet}
        idle={content === 0}
        chosen={(way) => aim.value === way}
        onPress={(way) => flask.toggleAim(way)}
      />
      <Pad
        verb="Step"
        caption="Step"
        keys="Arrows"
        icon={Footprints}
        onPress={(way) => arena.walk(way)}
      />
      <div class="row">
        <Button
          label="Less juice"
          icon={Minus}
          look="icon"
          idle={units <= 1}
          onClick={() => (wanted.value = units - 1)}
        />
        <b>Hurl {units}</b>
        <Button
          label="More juice"
          icon={Plus}
          look="icon"
          idle={units >= content}
          onClick={() => (wanted.value = units + 1)}
        />
      </div>
      <small aria-live="polite">{advice(arena)}</small>
    </section>
  );
}

function advice({ own, flask }: Arena): string {
  const [game, aim] = [own.value.latest.value, flask.aim.value];
  if (game.outcome !== "playing") return "This game is over.";
  if (game.flask === 0) return "The flask is empty. Step on a jug to fill it.";
  if (aim === undefined) return "A hurl goes with your next step.";
  const misses = look(game).rays[aim].end !== "monster";
  return `Step to hurl ${COMPASS[aim].name}.${misses ? " No monster is there." : ""}`;
}

interface PadProps {
  readonly verb: string;
  readonly caption: string;
  readonly keys: string;
  readonly icon: IconNode;
  readonly idle?: boolean;
  readonly chosen?: (direction: Direction) => boolean;
  readonly onPress: (direction: Direction) => void;
}

function Pad({ verb, caption, keys, icon, idle, chosen, onPress }: PadProps): VNode {
  return (
    <div class="pad" role="group" aria-label={verb}>
      {DIRECTIONS.map((way) => (
        <Button
          key={way}
          label={`${verb} ${COMPASS[way].name}`}
          icon={COMPASS[way].icon}
          look="icon"
          idle={idle}
          pressed={chosen?.(way)}
          onClick={() => onPress(way)}
        />
      ))}
      <Icon of={icon} />
      <p>
        <b>{caption}</b> <kbd>{keys}</kbd>
      </p>
    </div>
  );
}
