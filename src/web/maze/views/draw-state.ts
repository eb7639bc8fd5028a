import { calm, dark } from "../../ui/browser.js";
import type { DrawState } from "../draw/action.js";
import { DAY, NIGHT } from "../draw/palette.js";
import type { Recording } from "../state/recording.js";

/** A recording as it is to be drawn right now. */
export function drawStateOf({ moment, playhead }: Recording): DrawState {
  const part = calm.value ? 0 : playhead.position.value % 1;
  return { moment: moment.value, part, palette: dark.value ? NIGHT : DAY };
}
