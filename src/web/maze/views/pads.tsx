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
  const { aim, units } = arena;
  const keys: Record<string, () => void> = { Escape: () => (aim.value = undefined) };
  for (const way of DIRECTIONS) {
    const { stepKey, aimKey } = COMPASS[way];
    keys[stepKey] = () => arena.walk(way);
    keys[aimKey] = keys[`Shift+${stepKey}`] = () => arena.toggleAim(way);
  }
  for (let digit = 1; digit <= 9; digit++) keys[digit] = () => (units.value = digit);
  useKeys(keys);
  return (
    <section class="pads card" aria-label="Controls">
      <Pad
        verb="Aim"
        icon={Droplet}
        chosen={(way) => aim.value === way}
        onPress={(way) => arena.toggleAim(way)}
      />
      <Pad verb="Step" icon={Footprints} onPress={(way) => arena.walk(way)} />
      <div class="row">
        <Button
          label="Less juice"
          icon={Minus}
          look="icon"
          idle={units.value === 1}
          onClick={() => units.value--}
        />
        <b>Hurl {units.value}</b>
        <Button label="More juice" icon={Plus} look="icon" onClick={() => units.value++} />
      </div>
      <small aria-live="polite">
        {aim.value === undefined
          ? "Arrows step. W A S D aim."
          : `Step to hurl ${COMPASS[aim.value].name}.`}
      </small>
    </section>
  );
}

interface PadProps {
  readonly verb: string;
  readonly icon: IconNode;
  readonly chosen?: (direction: Direction) => boolean;
  readonly onPress: (direction: Direction) => void;
}

function Pad({ verb, icon, chosen, onPress }: PadProps): VNode {
  return (
    <div class="pad" role="group" aria-label={verb}>
      {DIRECTIONS.map((way) => (
        <Button
          key={way}
          label={`${verb} ${COMPASS[way].name}`}
          icon={COMPASS[way].icon}
          look="icon"
          pressed={chosen?.(way)}
          onClick={() => onPress(way)}
        />
      ))}
      <Icon of={icon} />
    </div>
  );
}
