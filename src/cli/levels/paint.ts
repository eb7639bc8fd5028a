import type { Ink, Painter } from "../../levels/pictures/picture.js";
import { colorsFor } from "../terminal.js";

export function painterFor(stream: NodeJS.WriteStream): Painter {
  const colors = colorsFor(stream);
  const styles: Record<Ink, (text: string) => string> = {
    empty: (text) => text,
    solid: colors.dim,
    smashable: colors.yellow,
    ladder: colors.cyan,
    deadly: colors.red,
    escapee: colors.bold,
    route: (text) => colors.bold(colors.green(text)),
    smashed: (text) => colors.bold(colors.red(text)),
    fixture: (text) => colors.bold(colors.cyan(text)),
    reachable: colors.green,
    coin: (text) => colors.bold(colors.yellow(text)),
    goal: (text) => colors.bold(colors.blue(text)),
    stuck: (text) => colors.bold(colors.magenta(text)),
  };
  return (text, ink) => styles[ink](text);
}
