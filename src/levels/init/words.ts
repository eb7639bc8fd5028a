/** What the names that games give to things usually stand for. */

/** In order: of the roles whose words are in a name, the first decides. */
const WORDS = {
  doubt: "secret fake hidden breakable broken crumbling falling invisible",
  decor:
    "bg background backdrop back deco decor decoration decorative detail scenery parallax sky cloud " +
    "text label sign camera light shadow music sound checkpoint tree bush plant flower",
  enemy: "enemy enemie foe mob monster boss npc slime bat spider bird fly",
  lift: "lift elevator movingplatform",
  spring: "spring bouncepad bouncer jumppad trampoline",
  "one-way": "oneway semisolid passthrough jumpthrough jumpthru dropthrough",
  ladder: "ladder climbable vine",
  slope: "slope ramp",
  deadly: "spike lava acid hazard deadly death kill lethal trap saw bomb danger hurt",
  start: "start player spawn hero playerstart spawnpoint",
  goal: "goal exit finish flag",
  key: "key item",
  gate: "door gate lock switch button lever teleport portal",
  pickup:
    "coin gem diamond pickup collectible collectable treasure heart potion star fruit powerup gold",
  solid: "solid wall collision collide collider collidable block obstacle",
  ground: "ground terrain floor",
  stone: "rock stone dirt brick crate barrel",
  platform: "platform",
  front: "fg foreground front",
} as const;

export type Role = keyof typeof WORDS;

const ROLES = Object.entries(WORDS).map(
  ([role, words]) => [role as Role, new Set(words.split(" "))] as const,
);

/** The words of a name such as `isOneWay` or `floor_spikes`, each also without a final s, and joined to the next. */
function wordsIn(name: string): string[] {
  const words = (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((it) => it.toLowerCase());
  const all = [...words, ...words.slice(1).map((word, at) => words[at] + word)];
  return [...all, ...all.map((it) => it.replace(/s$/, ""))];
}

/** A name such as `NoCollision` has none. */
export function roleOf(names: readonly string[]): Role | undefined {
  const words = names.flatMap(wordsIn);
  if (words.some((it) => ["no", "not", "non"].includes(it))) return "doubt";
  return ROLES.find(([, own]) => words.some((it) => own.has(it)))?.[0];
}

export function isMoving(names: readonly string[]): boolean {
  return names.flatMap(wordsIn).includes("moving");
}

/** For a text level. */
export const SYMBOL_ROLES: Readonly<Partial<Record<string, Role>>> = {
  "@": "start",
  P: "start",
  G: "goal",
  "^": "deadly",
  $: "pickup",
  "*": "pickup",
};
