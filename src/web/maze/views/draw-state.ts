import { calm, dark } from "../../ui/browser.js";
import type { Take } from "../draw/boards.js";
import { DAY, NIGHT } from "../draw/palette.js";
import type { Recording } from "../state/recording.js";

/** A recording as it is to be drawn right now. */
export function takeOf({ moment, playhead }: Recording): Take {
  const part = calm.value ? 0 : playhead.position.value % 1;
  return { moment: moment.value, part, palette: dark.value ? NIGHT : DAY };
}
