/** The monster styles. The rules and the agents both read this table, and never a style's name. */

export interface StyleTraits {
  /** It steps away when your step brings you into its sight. Otherwise it comes at you at once. */
  readonly startles: boolean;
  /** On losing sight of you, it walks to where it last saw you and then to where you stepped. */
  readonly hunts: boolean;
  /** When wandering, it may turn back at any square. Otherwise it does so only if blocked. */
  readonly reverses: boolean;
}

/** An agent is never told which style it faces. */
export const STYLE_TRAITS = {
  classic: { startles: true, hunts: false, reverses: false },
  drunk: { startles: true, hunts: false, reverses: true },
  bold: { startles: false, hunts: false, reverses: false },
  hunter: { startles: true, hunts: true, reverses: false },
} as const satisfies Record<string, StyleTraits>;

export type Style = keyof typeof STYLE_TRAITS;

export const STYLES = Object.keys(STYLE_TRAITS) as readonly Style[];
