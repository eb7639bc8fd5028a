/** What is typed into the two boxes, and how it becomes a level. */
import { InputError } from "../../../base/errors.js";
import type { Work } from "../../formats/work.js";
import { type Level, readCase, rulesOf, workOf, writable } from "../level/level.js";

export interface Texts {
  readonly case: string;
  readonly rules: string;
}

/** Text as it was typed. */
export interface Draft {
  readonly text: string;
  /** Why the text is not in force. */
  readonly fault?: string;
  /** The line of this text that has the fault. */
  readonly line?: number;
  readonly notes?: readonly string[];
}

export type Drafts = Partial<Record<keyof Texts, Draft>>;

/** Whether the draft is the only place that holds its text. */
export function isPending(draft: Draft | undefined): boolean {
  return draft?.fault !== undefined;
}

/**
 * Reads the text that was just typed. If the other box waits with a fault too, the two are tried
 * together first, as a level of another game reads only under its own rules.
 */
export function readTexts(
  level: Level,
  typed: Partial<Texts>,
  which: keyof Texts,
  pad: boolean,
): { readonly level?: Level; readonly drafts: Drafts } {
  const { case: written, overlay } = workOf(level);
  const attempt = (texts: Partial<Texts>): ReturnType<typeof readTexts> => {
    let isAboutOtherText = false;
    try {
      const rules = texts.rules === undefined ? level : rulesOf(texts.rules);
      isAboutOtherText = which === "rules";
      const { map, chance, rows, notes } = readCase(texts.case ?? written, rules.game, {
        pad,
        overlay,
        chance: level.chance,
      });
      const drafts: Drafts = {};
      if (texts.case !== undefined) drafts.case = { text: texts.case, notes };
      if (texts.rules !== undefined) drafts.rules = { text: texts.rules };
      return { level: writable({ ...rules, map, chance, rows }), drafts };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const fault = isAboutOtherText
        ? { fault: `The map does not fit these rules: ${error.message}` }
        : { fault: error.message, line: error.line };
      return { drafts: { [which]: { text: texts[which], ...fault } } };
    }
  };
  const together = typed.case !== undefined && typed.rules !== undefined && attempt(typed);
  return together && together.level ? together : attempt({ [which]: typed[which] });
}

/** The drafts that were saved with a level. None is applied, since opening changes nothing. */
export function draftsOf(level: Level, { caseDraft, rulesDraft }: Work): Drafts {
  const restore = (which: keyof Texts, text: string | undefined): Draft | undefined => {
    if (text === undefined) return undefined;
    const draft = readTexts(level, { [which]: text }, which, false).drafts[which];
    return isPending(draft) ? draft : { text, fault: "Edit this text to apply it." };
  };
  return { case: restore("case", caseDraft), rules: restore("rules", rulesDraft) };
}
