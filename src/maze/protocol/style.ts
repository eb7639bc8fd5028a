/** How monsters behave. An agent is never told which style it faces. */
export const STYLES = ["classic", "drunk", "bold", "hunter"] as const;

export type Style = (typeof STYLES)[number];
