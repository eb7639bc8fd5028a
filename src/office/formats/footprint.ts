/** About how many bytes it takes to read a text, besides the text itself. The factors are measured. */
import { isEditorFile, type LevelFile } from "./level/level-file.js";

const PER_ROW = 90;
const PER_XML_ELEMENT = 1500;
const PER_JSON_OBJECT = 650;
/** A number in a list. */
const PER_VALUE = 20;
/** An element of XML for one tile of a layer, which is never made a node. */
const PER_TILE = 60;
/** The keys and the outline of an object or an entity. */
const PER_THING = 1500;
const PER_CHARACTER_OF_RULES = 150;

export function bytesToReadLevel(file: LevelFile): number {
  const { text } = file;
  if (isEditorFile(file)) {
    return (
      bytesToReadDocument(text) + PER_THING * matchesOf(/<object |"rotation"|"__pivot"/g, text)
    );
  }
  return text.length + PER_ROW * Math.max(countOf("\n", text), countOf("\r", text));
}

/** For XML or JSON. */
function bytesToReadDocument(text: string): number {
  const isXml = /^\s*</.test(text);
  if (!isXml) return PER_JSON_OBJECT * countOf("{", text) + PER_VALUE * countOf(",", text);
  const tiles = matchesOf(/<tile(?: gid| ?\/>)/g, text);
  return 2 * text.length + PER_XML_ELEMENT * (countOf("<", text) - tiles) + PER_TILE * tiles;
}

export function bytesToReadRules(text: string): number {
  return PER_CHARACTER_OF_RULES * (text.length - countOf(" ", text));
}

function matchesOf(pattern: RegExp, text: string): number {
  let count = 0;
  while (pattern.test(text)) count++;
  return count;
}

function countOf(character: string, text: string): number {
  const code = character.charCodeAt(0);
  let count = 0;
  for (let at = text.indexOf(character); at >= 0 && at < text.length; at++) {
    if (text.charCodeAt(at) === code) count++;
  }
  return count;
}
