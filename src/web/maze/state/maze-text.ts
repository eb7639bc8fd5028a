const SETTING = /^[ \t]*(flask|refill|seed|monsters) *:/im;
const COMMAND = /^\s*([gs] +[a-z]+\s+)*m\s*-?\d/i;

/** Whether a text was meant as a maze file or an `m` command, however faulty it is. */
export function looksLikeMaze(text: string, name: string): boolean {
  if (/\.maze$/i.test(name) || SETTING.test(text) || COMMAND.test(text)) return true;
  const corridors = text.length - text.replaceAll("*", "").length;
  const isMostlyCorridor = 2 * corridors > text.replace(/\s/g, "").length;
  return isMostlyCorridor || (text.split("Y").length === 2 && text.split("X").length === 2);
}
